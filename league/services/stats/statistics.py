"""Players' figures and teams' records, from the running totals."""

from dataclasses import dataclass
from typing import Any

from django.db.models import F, FloatField, Max, QuerySet, Sum
from django.db.models.expressions import Combinable
from django.db.models.functions import Cast, NullIf

from cricket_engine.scoring.overs import overs_text, run_rate
from league.models import PlayerSeason, SeasonTotal, TeamTotal
from league.models.leagues import name_in_season
from league.models.squads import names_on
from league.models.totals import BATTING_BASE, BOWLING_BASE, PlayerTotal

_SUMS = {field.name: (Max if field.name.startswith("best_") else Sum)(field.name) for field in PlayerTotal._meta.fields}
_PREFIX = "total_"  # an annotation cannot take a column's name


@dataclass(frozen=True)
class Figures:
    of: dict[str, Any]  # the values that the totals were grouped by
    matches: int
    innings: int
    outs: int
    runs: int
    balls: int
    fours: int
    sixes: int
    fifties: int
    hundreds: int
    balls_bowled: int
    conceded: int
    wickets: int
    five_fors: int
    catches: int
    stumpings: int
    awards: int
    best_batting: int
    best_bowling: int

    @property
    def highest(self) -> int:
        return self.best_batting // BATTING_BASE

    @property
    def highest_text(self) -> str:
        """Such as "104*", or nothing if he has not batted."""
        return f"{self.highest}{'*' * (self.best_batting % BATTING_BASE)}" if self.innings else ""

    @property
    def best_bowling_text(self) -> str:
        """Such as "5/21", or nothing if he has no wicket."""
        wickets, saved = divmod(self.best_bowling, BOWLING_BASE)
        return f"{wickets}/{BOWLING_BASE - 1 - saved}" if wickets else ""

    @property
    def average(self) -> float | None:
        return self.runs / self.outs if self.outs else None

    @property
    def strike_rate(self) -> float | None:
        return 100 * self.runs / self.balls if self.balls else None

    @property
    def overs(self) -> str:
        return overs_text(self.balls_bowled)

    @property
    def economy(self) -> float | None:
        rate = run_rate(self.conceded, self.balls_bowled)
        return None if rate is None else float(rate)

    @property
    def bowling_average(self) -> float | None:
        return self.conceded / self.wickets if self.wickets else None


@dataclass(frozen=True)
class TeamRecord:
    of: dict[str, Any]
    played: int
    won: int
    lost: int

    @property
    def other(self) -> int:
        """Ties, draws and no results."""
        return self.played - self.won - self.lost


def figures(totals: QuerySet[Any], *group_by: str) -> list[Figures]:
    """Sum some SeasonTotals, CareerTotals or SplitTotals, in the order of what they are grouped by."""
    lines = [Figures(of, **sums) for of, sums in _grouped(totals, group_by, _SUMS)]
    if totals.model is SeasonTotal and "player__name" in group_by:  # as it was in that season; group by "player" too
        cards = PlayerSeason.objects.filter(season__in=totals.values("season"), player__in=totals.values("player"))
        names = names_on(cards)
        for line in lines:
            line.of["player__name"] = names.get(line.of["player"], line.of["player__name"])
    return lines


def team_records(totals: QuerySet[TeamTotal], *group_by: str) -> list[TeamRecord]:
    counts = {name: Sum(name) for name in ("played", "won", "lost")}
    return [TeamRecord(of, **sums) for of, sums in _grouped(totals, group_by, counts)]


def by_most(totals: QuerySet[Any], figure: str, **then: Combinable) -> QuerySet[Any, int]:
    """The players' ids, by the most of one figure and `then` the least. Summing only those keeps a long past cheap."""
    summed: QuerySet[Any, Any] = totals.values("player").annotate(most=Sum(figure), **then)
    return summed.order_by("-most", *then, "player_id").values_list("player", flat=True)


def leaders(totals: QuerySet[Any], most: int = 5) -> dict[str, list[Figures]]:
    """The leading run-scorers and wicket-takers. Each has `teams` in its `of`: their names, by matches played."""
    economy = Cast(Sum("conceded"), FloatField()) / Cast(NullIf(Sum("balls_bowled"), 0), FloatField())
    best = {
        "runs": list(by_most(totals.filter(innings__gt=0), "runs", faced=Sum("balls"))[:most]),
        "wickets": list(by_most(totals, "wickets", economy=economy).filter(most__gt=0)[:most]),
    }
    theirs = totals.filter(player__in=[*best["runs"], *best["wickets"]])
    leading = {line.of["player"]: line for line in figures(theirs, "player", "player__name", "player__number")}
    name = name_in_season("entry") if totals.model is SeasonTotal else F("entry__name")
    for player, team in theirs.order_by("-matches").values_list("player", name):
        leading[player].of.setdefault("teams", []).append(team)
    return {figure: [leading[player] for player in players] for figure, players in best.items()}


def _grouped(
    totals: QuerySet[Any], group_by: tuple[str, ...], sums: dict[str, Any]
) -> list[tuple[dict[str, Any], dict[str, int]]]:
    rows = totals.values(*group_by).annotate(**{_PREFIX + name: how for name, how in sums.items()}).order_by(*group_by)
    return [({key: row[key] for key in group_by}, {name: row[_PREFIX + name] for name in sums}) for row in rows]
