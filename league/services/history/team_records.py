"""A team's record in its league. However long it is, each of these reads a bounded number of rows."""

from collections import defaultdict
from dataclasses import dataclass

import msgspec
from django.db.models import Q, Sum

from cricket_engine.competition import Outcome, Plan, progress
from league.models import Deduction, Entry, Fixture, Season, SeasonPlan
from league.services.history import careers
from league.services.stats import statistics
from league.services.stats.statistics import TeamRecord

FORM_MATCHES = 10


@dataclass(frozen=True)
class SeasonRecord:
    """A team's season. Its place is in its own table, of which a knockout has none."""

    season: Season
    place: int | None
    teams: int
    played: int
    won: int
    lost: int
    champions: bool
    ending: str  # such as "Runners-up" or "Out in Qualifier 2"


@dataclass(frozen=True)
class FormLine:
    letter: str  # as in a table's form
    opponent: str
    fixture: Fixture


def form_of(entry: Entry, season: Season) -> list[FormLine]:
    """Its latest results up to the end of this season, reaching back into the one before. The oldest comes first."""
    recent = entry.league.seasons.filter(number__in=(season.number - 1, season.number))
    own = Fixture.objects.filter(Q(home=entry) | Q(away=entry), season__in=recent, outcome__isnull=False)
    form = []
    for fixture in own.for_listing().order_by("-season__number", "-round", "-number")[:FORM_MATCHES]:
        letter = msgspec.convert(fixture.outcome, Outcome).letter(int(fixture.away_id == entry.pk))
        form.append(FormLine(letter, fixture.names[fixture.home_id == entry.pk], fixture))
    return form[::-1]


def seasons_of(entry: Entry, seasons: list[Season]) -> list[SeasonRecord]:
    """Those of these seasons in which it has played."""
    outcomes: dict[int, dict[int, Outcome]] = defaultdict(dict)
    settled = Fixture.objects.filter(season__in=seasons, outcome__isnull=False).order_by()
    for season_id, number, outcome in settled.values_list("season", "number", "outcome"):
        outcomes[season_id][number] = msgspec.convert(outcome, Outcome)
    docked: dict[int, dict[int, int]] = defaultdict(dict)
    deductions = Deduction.objects.filter(season__in=seasons).values_list("season", "entry")
    for season_id, entry_id, points in deductions.annotate(total=Sum("points")):
        docked[season_id][entry_id] = points
    plans = dict(SeasonPlan.objects.filter(season__in=seasons).values_list("season", "text"))
    every = (_season_record(entry.pk, one, plans[one.pk], outcomes[one.pk], docked[one.pk]) for one in seasons)
    return [one for one in every if one.played]


def splits_of(entry: Entry) -> list[tuple[str, list[tuple[str, TeamRecord]]]]:
    return [
        (title, careers.named(statistics.team_records(entry.splits.all(), column), column, names))
        for title, column, names in careers.SPLITS
    ]


def _season_record(
    team: int, season: Season, text: str, outcomes: dict[int, Outcome], docked: dict[int, int]
) -> SeasonRecord:
    plan = msgspec.json.decode(text, type=Plan[int])
    now = progress(plan, outcomes, docked)
    places = ((row.place, len(rows)) for rows in now.tables.values() for row in rows if row.team == team)
    place, teams = next(places, (None, 0))
    own = [fixture for fixture in plan.fixtures if team in now.sides[fixture.number] and fixture.number in outcomes]
    letters = [outcomes[fixture.number].letter(now.sides[fixture.number].index(team)) for fixture in own]
    if not now.finished:
        ending = "Under way"
    elif team in (now.champion, now.runner_up):
        ending = "Champions" if team == now.champion else "Runners-up"
    else:
        ending = f"Out: {own[-1].name}" if own and own[-1].knockout else ""
    return SeasonRecord(
        season, place, teams, len(own), letters.count("W"), letters.count("L"), team == now.champion, ending
    )
