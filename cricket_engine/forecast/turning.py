"""The overs on which a match turned."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from cricket_engine.forecast.points import ForecastPoint
from cricket_engine.scoring.entries import NOT_WICKETS
from cricket_engine.scoring.record import MatchRecord
from cricket_engine.words import counted, listed

MOST_TURNING_POINTS = 3
LEAST_SWING = 0.08
_DRAW = 2


class TurningPoint(Struct, frozen=True):
    point: int  # the place in the forecast at which the over ended
    innings: int  # from 1
    over: int  # from 0
    favours: int | None  # a side, or None for the draw
    before: float  # the chance of that outcome
    after: float
    text: str  # what happened, such as "19 runs off A Bowler"

    @property
    def swing(self) -> float:
        return self.after - self.before


def turning_points(record: MatchRecord, points: Sequence[ForecastPoint]) -> list[TurningPoint]:
    """The few overs that most raised the chance of one outcome, in the order in which they were bowled.

    The greatest swing toward the result is always among them.
    """
    swings = []
    for first, last in _overs(record, points):
        gains = [after - before for before, after in zip(points[first].chances, points[last].chances, strict=True)]
        if max(gains) >= LEAST_SWING:
            swings.append((max(gains), first, last, gains.index(max(gains))))
    swings.sort(reverse=True)
    result = record.result and (_DRAW if record.result.winner is None else record.result.winner)
    decisive = next((swing for swing in swings if swing[-1] == result), None)
    greatest = sorted(swings, key=lambda swing: swing is not decisive)[:MOST_TURNING_POINTS]
    return sorted((_describe(record, points, *swing[1:]) for swing in greatest), key=lambda turn: turn.point)


def _overs(record: MatchRecord, points: Sequence[ForecastPoint]) -> Iterator[tuple[int, int]]:
    """The points before and after each over. A match that was conceded or called off did not turn on its last ball."""

    def over_of(place: int) -> tuple[int, int]:
        point = points[place]
        return point.innings, record.innings[point.innings - 1].entries[point.entries - 1].over

    off_the_field = record.result is not None and record.result.text is not None
    for _, places in groupby(range(1, len(points) - off_the_field), over_of):
        over = list(places)
        yield over[0] - 1, over[-1]


def _describe(
    record: MatchRecord, points: Sequence[ForecastPoint], first: int, last: int, outcome: int
) -> TurningPoint:
    start, end = points[first], points[last]
    innings = record.innings[end.innings - 1]
    begun = start.entries if start.innings == end.innings else 0
    entries = innings.entries[begun : end.entries]
    batting, fielding = record.sides[innings.side], record.sides[1 - innings.side]
    runs = sum(entry.total for entry in entries)
    text = f"{counted(runs, 'run') if runs else 'no runs'} off {fielding.name_of(entries[-1].bowler)}"
    if out := [
        batting.name_of(one.player) for entry in entries for one in entry.wickets if one.kind not in NOT_WICKETS
    ]:
        text += f", with {listed(out)} out"
    if any(stop.innings + 1 == end.innings and begun < stop.entries <= end.entries for stop in record.stoppages):
        text += ", and then rain"
    if innings.declared and end.entries == len(innings.entries):
        text += ", and the declaration"
    favours = None if outcome == _DRAW else outcome
    return TurningPoint(
        last, end.innings, entries[-1].over, favours, start.chances[outcome], end.chances[outcome], text
    )
