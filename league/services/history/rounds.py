"""The story of one round. It is worked out when asked for, so a correction shows in it at once."""

from bisect import bisect

from django.db.models import Min, QuerySet
from msgspec import Struct

from cricket_engine.competition import progress
from cricket_engine.words import counted, ordinal
from league import event_kinds as happened
from league.models import Event, Fixture, PlayerLine, PlayerSeason, Season
from league.models.squads import names_on
from league.services.stats import standings

RESULTS = (happened.MatchFinished.kind, happened.ResultEntered.kind, happened.MatchRestored.kind)
_TOP, _MOVERS, _MOST_LINES = 3, 3, 6


class RoundResult(Struct):
    fixture: int
    home: str
    away: str
    home_score: str
    away_score: str
    result: str
    winner: str | None
    entries: tuple[int | None, int | None]

    @property
    def text(self) -> str:
        return happened.MatchFinished(self.home, self.away, self.home_score, self.away_score, self.result).text


class RoundDigest(Struct):
    """`finished` is false while some of its fixtures have no result. The lists after `results` are of sentences."""

    league: str
    season: int  # its number
    round: int
    title: str
    headline: str
    finished: bool
    results: list[RoundResult]
    table: list[str]
    performances: list[str]
    injuries: list[str]
    deals: list[str]
    records: list[str]

    @property
    def heading(self) -> str:
        return f"{self.league}, season {self.season}: {self.title}"

    @property
    def sections(self) -> dict[str, list[str]]:
        titled = {
            "The table": self.table,
            "Performances": self.performances,
            "Records": self.records,
            "Injuries": self.injuries,
            "Deals": self.deals,
        }
        return {title: lines for title, lines in titled.items() if lines}

    @property
    def lines(self) -> list[str]:
        """For a group chat: plain text that needs no markup."""
        lines = [self.heading, self.headline, "", *(f"• {result.text}" for result in self.results)]
        for title, sentences in self.sections.items():
            lines += ["", title, *(f"• {sentence}" for sentence in sentences)]
        return lines


def played_rounds(season: Season) -> list[int]:
    finished = season.fixtures.filter(status=Fixture.Status.FINISHED)
    return list(finished.order_by("round").values_list("round", flat=True).distinct())


def digest_of(season: Season, number: int) -> RoundDigest | None:
    """None until the round has a result."""
    fixtures = list(season.fixtures.filter(round=number).select_related("home", "away"))
    played = [one for one in fixtures if one.status == Fixture.Status.FINISHED]
    if not played:
        return None
    knockout = all(one.knockout for one in fixtures)
    title = " and ".join(one.name for one in fixtures) if knockout and len(fixtures) < 3 else f"Round {number}"
    table = [] if knockout else _table(season, number)
    results = [
        RoundResult(
            one.pk, *one.names, one.home_score, one.away_score, one.result, one.winner_name, (one.home_id, one.away_id)
        )
        for one in played
    ]
    headline = table[0] if table else " ".join(f"{one.result}." for one in played[:2])
    if season.champion_name and not season.fixtures.filter(round__gt=number).exists():
        headline = f"{season.champion_name} are the champions."
    public = Event.objects.filter(season=season, audience=None).order_by("pk")
    in_round = public.filter(fixture__in=played)
    return RoundDigest(
        *(season.league.name, season.number, number, title, headline, len(played) == len(fixtures), results),
        table=[line for line in table if line != headline],
        performances=_performances(played),
        injuries=_sentences(in_round.filter(kind=happened.PlayerInjured.kind)),
        deals=_sentences(_deals(public, number)),
        records=_sentences(in_round.filter(kind__in=(happened.RecordBroken.kind, happened.Milestone.kind))),
    )


def _sentences(events: QuerySet[Event]) -> list[str]:
    told = [event.text for event in events]
    return told if len(told) <= _MOST_LINES else [*told[: _MOST_LINES - 1], f"And {len(told) - _MOST_LINES + 1} more."]


def _deals(public: QuerySet[Event], number: int) -> QuerySet[Event]:
    """Each goes with the round of the next fixture to be played, and stays there through any correction."""
    results = public.filter(kind__in=RESULTS).order_by().values("fixture")
    played = sorted(results.annotate(first=Min("pk")).values_list("first", "fixture__round"))
    firsts, rounds = [first for first, _ in played], [*(round_ for _, round_ in played), None]
    deals = public.filter(kind__in=(happened.TradeMade.kind, happened.PlayerSigned.kind))
    return deals.filter(
        pk__in=[pk for pk in deals.values_list("pk", flat=True) if rounds[bisect(firsts, pk)] == number]
    )


def _table(season: Season, number: int) -> list[str]:
    """Each table's leader, and then those who moved furthest."""
    plan, outcomes, docked = standings.plan_of(season), standings.outcomes_of(season), standings.docked_in(season)
    rounds, names = (
        dict(season.fixtures.values_list("number", "round")),
        dict(season.teams.values_list("entry", "name")),
    )
    before, after = (
        progress(plan, {key: one for key, one in outcomes.items() if rounds[key] <= last}, docked).tables
        for last in (number - 1, number)
    )
    leaders, moves = [], []
    for stage, rows in after.items():
        was = {row.team: row.place for row in before[stage]} if any(row.played for row in before[stage]) else {}
        top, where = rows[0], f" of {stage}" if len(after) > 1 else ""
        verb = "stay" if was.get(top.team) == 1 else "go"
        leaders.append(f"{names[top.team]} {verb} top{where}, with {counted(top.points, 'point')}.")
        moves += [(was[row.team] - row.place, row) for row in rows[1:] if was and was[row.team] != row.place]
    return leaders + [
        f"{names[row.team]} {'climb' if move > 0 else 'drop'} {counted(abs(move), 'place')}, to {ordinal(row.place)}."
        for move, row in sorted(moves, key=lambda one: (-abs(one[0]), one[1].place))[:_MOVERS]
    ]


def _performances(played: list[Fixture]) -> list[str]:
    teams = {side: name for one in played for side, name in zip((one.home_id, one.away_id), one.names, strict=True)}
    lines = PlayerLine.objects.filter(match__fixture__in=played).select_related("player")
    batting = [
        (one, f"{one.runs}{'' if one.out else '*'}{f' off {one.balls}' if one.balls else ''}")
        for one in lines.filter(runs__gt=0).order_by("-runs", "balls", "pk")[:_TOP]
    ]
    bowling = [
        (one, f"{one.wickets} for {one.conceded}")
        for one in lines.filter(wickets__gt=0).order_by("-wickets", "conceded", "pk")[: _TOP - 1]
    ]
    best = batting + bowling
    names = names_on(
        PlayerSeason.objects.filter(season=played[0].season_id, player__in=[one.player for one, _ in best])
    )
    return [f"{names.get(one.player_id, one.player)} ({teams[one.entry_id]}): {figures}" for one, figures in best]
