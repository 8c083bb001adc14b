"""What no remaining result can change in a table.

It reasons on points alone, and gives every tie-break against the claim, so it may be late but is never wrong.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil
from typing import Generic

from cricket_engine.competition.outcomes import Outcome
from cricket_engine.competition.plans import Key
from cricket_engine.competition.settings import Competition
from cricket_engine.competition.tables import Played, Row, make_table

# The search is exponential at worst. Past this many positions, a claim is left unproved.
MOST_POSITIONS = 20_000
_EVERY_RESULT = (
    *(Outcome("win", side) for side in (0, 1)),
    *(Outcome(kind) for kind in ("tie", "draw", "no result")),
)
_Pair = tuple[int, int]


class RunIn(Generic[Key]):
    """A table, and the pairs who have still to meet in it."""

    def __init__(self, competition: Competition, rows: Sequence[Row[Key]], to_play: Sequence[tuple[Key, Key]]) -> None:
        self._rows: Sequence[Row[Key]] = rows
        self._win = competition.points.win
        self._index: dict[Key, int] = {row.team: index for index, row in enumerate(rows)}
        self._to_play: list[_Pair] = sorted((self._index[home], self._index[away]) for home, away in to_play)
        self._left = [sum(index in pair for pair in self._to_play) for index in range(len(rows))]
        self._awards = {_points_for(competition, outcome) for outcome in _EVERY_RESULT}
        by_share = competition.rank_by == "points_share"
        self._divisors = [row.played + left if by_share else 1 for row, left in zip(rows, self._left, strict=True)]

    def surely_within(self, team: Key, places: int) -> bool:
        """Whether it must finish in the top `places`."""
        own = self._index[team]
        if not self._to_play:
            return self._rows[own].place <= places
        worst = self._rows[own].points + self._left[own] * min(map(min, self._awards))
        # A rival draws level unless it drops more points than this.
        spare = [
            row.points + left * self._win - ceil(Fraction(worst * divisor, self._divisors[own]))
            for row, left, divisor in zip(self._rows, self._left, self._divisors, strict=True)
        ]
        dropped = {(self._win - home, self._win - away) for home, away in self._awards}
        return not self._can_keep_within(own, spare, dropped, places)

    def surely_outside(self, team: Key, places: int) -> bool:
        """Whether it cannot finish in the top `places`."""
        own = self._index[team]
        if not self._to_play:
            return self._rows[own].place > places
        best = self._rows[own].points + self._left[own] * self._win
        # A rival passes it by gaining more points than this.
        spare = [
            best * divisor // self._divisors[own] - row.points
            for row, divisor in zip(self._rows, self._divisors, strict=True)
        ]
        return not self._can_keep_within(own, spare, self._awards, len(self._rows) - places)

    def _can_keep_within(self, own: int, spare: list[int], costs: set[_Pair], rivals: int) -> bool:
        """Whether some results might cost that many of its rivals no more than each has to spare."""
        dearest, left = max(map(max, costs)), list(self._left)
        ceilings = []  # after each fixture, the most that its two sides' other fixtures could cost them
        for home, away in self._to_play:
            left[home] -= 1
            left[away] -= 1
            ceilings.append((left[home] * dearest, left[away] * dearest))
        start = tuple(-1 if index == own else max(points, -1) for index, points in enumerate(spare))
        stack = [(0, start)]
        seen: set[tuple[int, tuple[int, ...]]] = set()
        while stack and len(seen) < MOST_POSITIONS:
            done, rooms = position = stack.pop()
            if position in seen or len(rooms) - rooms.count(-1) < rivals:
                continue
            if done == len(self._to_play):
                return True
            seen.add(position)
            stack += [(done + 1, after) for after in _best_results(rooms, self._to_play[done], ceilings[done], costs)]
        return bool(stack)


def _best_results(rooms: tuple[int, ...], pair: _Pair, ceiling: _Pair, costs: set[_Pair]) -> Iterator[tuple[int, ...]]:
    """What everyone has to spare after each result that no other betters, the most promising last. -1 is overspent."""
    home, away = pair
    results = {
        (max(-1, min(rooms[home] - home_cost, ceiling[0])), max(-1, min(rooms[away] - away_cost, ceiling[1])))
        for home_cost, away_cost in costs
    }
    for one in sorted(results, key=lambda result: (min(result), result)):
        if not any(other != one and other[0] >= one[0] and other[1] >= one[1] for other in results):
            after = list(rooms)
            after[home], after[away] = one
            yield tuple(after)


def _points_for(competition: Competition, outcome: Outcome) -> _Pair:
    points = {row.team: row.points for row in make_table(competition, (0, 1), [Played(0, 1, outcome)])}
    return points[0], points[1]
