"""Players' figures, summed from their lines."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Max, Q, QuerySet, Sum

from cricket_engine.scoring.overs import overs_text, run_rate
from league.models import PlayerLine

_SUMS: dict[str, Any] = {
    "matches": Count("match", distinct=True),
    "innings": Count("pk", filter=Q(batted=True)),
    "outs": Count("pk", filter=Q(out=True)),
    "awards": Count("pk", filter=Q(award=True)),
    "highest": Max("runs"),
} | {name: Sum(name) for name in ("runs", "balls", "fours", "sixes", "balls_bowled", "conceded", "wickets", "catches")}
_PREFIX = "total_"  # an annotation cannot take a column's name


@dataclass(frozen=True)
class Figures:
    of: dict[str, Any]  # the values that the lines were grouped by
    matches: int
    innings: int
    outs: int
    awards: int
    highest: int
    runs: int
    balls: int
    fours: int
    sixes: int
    balls_bowled: int
    conceded: int
    wickets: int
    catches: int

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


def figures(lines: QuerySet[PlayerLine], *group_by: str) -> list[Figures]:
    rows = (
        lines.values(*group_by).annotate(**{_PREFIX + name: total for name, total in _SUMS.items()}).order_by(*group_by)
    )
    return [
        Figures({key: row[key] for key in group_by}, **{name: row[_PREFIX + name] for name in _SUMS}) for row in rows
    ]


def leaders(lines: QuerySet[PlayerLine], most: int = 5) -> dict[str, list[Figures]]:
    """The leading run-scorers and wicket-takers."""
    players = figures(lines, "player", "player__name")
    return {
        "runs": sorted(players, key=lambda player: (-player.runs, player.balls))[:most],
        "wickets": sorted(players, key=lambda player: (-player.wickets, player.economy or 0))[:most],
    }
