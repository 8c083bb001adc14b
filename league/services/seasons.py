"""Scheduling a season, and moving it on as results come in."""

from collections.abc import Iterator

import msgspec
from django.db import transaction
from django.db.models import F

from cricket_engine.competition import Competition, Outcome, make_plan
from cricket_engine.competition import Fixture as PlannedFixture
from cricket_engine.play.randomness import derive_seed, new_seed
from league import live
from league.errors import RefusedError
from league.models import Fixture, League, Listing, Season, SquadPlace
from league.models.accounts import Viewer
from league.services import access, jobs, standings


@transaction.atomic
def start_next_season(user: Viewer, league: League) -> Season:
    access.require_commissioner(user, league)
    League.objects.filter(pk=league.pk).update(name=F("name"))  # two presses must not make two seasons
    if unfinished := league.seasons.exclude(status=Season.Status.FINISHED).first():
        raise RefusedError(f"{unfinished} must finish before the next can be scheduled.")
    return schedule_season(league)


def schedule_season(league: League) -> Season:
    previous, seed = league.seasons.last(), new_seed()
    entries = list(league.entries.values_list("pk", flat=True))
    plan = make_plan(msgspec.convert(league.competition, Competition), entries, derive_seed(seed, "lots"))
    season = Season.objects.create(
        league=league, number=previous.number + 1 if previous else 1, plan=msgspec.json.encode(plan).decode(), seed=seed
    )
    SquadPlace.objects.bulk_create(
        (SquadPlace(season=season, entry_id=entry, player_id=player) for entry, player in _squads(league, previous)),
        ignore_conflicts=True,  # a player on two of the charts stays with the first
    )
    Fixture.objects.bulk_create(planned_fixture(season, planned) for planned in plan.fixtures)
    _follow_the_plan(season)
    return season


def planned_fixture(season: Season, planned: PlannedFixture) -> Fixture:
    return Fixture(
        season=season,
        number=planned.number,
        round=planned.round,
        stage=planned.stage,
        name=planned.name,
        knockout=planned.knockout,
        home_slot=str(planned.home),
        away_slot=str(planned.away),
    )


def lock(season_id: int) -> Season:
    """Hold a season until the transaction ends, and read it afresh.

    Two last fixtures that finished together would otherwise each see the other unplayed, and nobody would seed
    the playoffs. It is a write because `select_for_update` does nothing on SQLite.
    """
    Season.objects.filter(pk=season_id).update(number=F("number"))
    return Season.objects.select_related("league").get(pk=season_id)


def record_outcome(fixture: Fixture, outcome: Outcome, result: str, scores: tuple[str, str] = ("", "")) -> None:
    """The one way that a fixture is settled, whether simulated, played or decided off the field."""
    season = lock(fixture.season_id)
    winner = None if outcome.winner is None else (fixture.home_id, fixture.away_id)[outcome.winner]
    Fixture.objects.filter(pk=fixture.pk).update(
        status=Fixture.Status.FINISHED,
        outcome=msgspec.to_builtins(outcome),
        winner=winner,
        result=result,
        home_score=scores[0],
        away_score=scores[1],
        failure="",
    )
    move_on(season)


def move_on(season: Season) -> None:
    """Bring a locked season into line with its outcomes, and queue what it has been asked to simulate."""
    _follow_the_plan(season)
    due = season.fixtures.filter(status=Fixture.Status.SCHEDULED, round__lte=season.simulate_to_round)
    queue(season, list(due.exclude(home=None).exclude(away=None).values_list("pk", flat=True)))


def queue(season: Season, fixture_ids: list[int]) -> None:
    if fixture_ids:
        Fixture.objects.filter(pk__in=fixture_ids).update(status=Fixture.Status.QUEUED, failure="")
        Season.objects.filter(pk=season.pk).update(status=Season.Status.RUNNING)
        jobs.enqueue("fixture", fixture_ids)
    live.publish("season", season.pk)


def _follow_the_plan(season: Season) -> None:
    now = standings.progress_of(season)
    moved, begun = [], False
    for pk, number, home, away, status in season.fixtures.values_list("pk", "number", "home", "away", "status"):
        begun |= status != Fixture.Status.SCHEDULED
        if (home, away) != now.sides[number]:
            moved.append(Fixture(pk=pk, home_id=now.sides[number][0], away_id=now.sides[number][1]))
    Fixture.objects.bulk_update(moved, ["home", "away"])
    unfinished = Season.Status.RUNNING if begun else Season.Status.SCHEDULED
    season.status, season.champion_id = Season.Status.FINISHED if now.finished else unfinished, now.champion
    season.save(update_fields=["status", "champion"])


def _squads(league: League, previous: Season | None) -> Iterator[tuple[int, int]]:
    """Pairs of entry and player: last season's squads or, in the first, each team's chart."""
    if previous:
        yield from previous.squad_places.values_list("entry", "player")
        return
    entry_of = dict(league.entries.values_list("team__chart", "pk"))
    for chart, player in Listing.objects.filter(chart__in=entry_of).values_list("chart", "player"):
        yield entry_of[chart], player
