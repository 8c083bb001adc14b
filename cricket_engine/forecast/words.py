"""A forecast in words."""

from collections.abc import Sequence

from cricket_engine.forecast.points import ForecastPoint
from cricket_engine.forecast.turning import TurningPoint
from cricket_engine.scoring.record import MatchRecord
from cricket_engine.words import ordinal

_WELL_AHEAD = 0.6  # a side with this chance has nothing to turn round


def percentage(chance: float) -> str:
    """Never 0% or 100% by rounding."""
    return _shown(chance, round(100 * chance))


def _shown(chance: float, whole: int) -> str:
    return "<1%" if whole == 0 and chance > 0 else ">99%" if whole == 100 and chance < 1 else f"{whole}%"


def percentages(point: ForecastPoint) -> list[str]:
    """They add up to 100: the favourite's takes up the rounding."""
    chances = point.chances
    wholes = [round(100 * chance) for chance in chances]
    wholes[chances.index(max(chances))] += 100 - sum(wholes)
    return [_shown(chance, whole) for chance, whole in zip(chances, wholes, strict=True)]


def outcome_name(record: MatchRecord, side: int | None) -> str:
    return "Draw" if side is None else record.sides[side].name


def turn_when(record: MatchRecord, turn: TurningPoint) -> str:
    """Such as "the 17th over of the chase"."""
    innings = record.innings[turn.innings - 1]
    if innings.super_over:
        return f"the super over of {record.sides[innings.side].name}"
    names = ("first innings", "chase") if record.overs else ("first", "second", "third", "fourth")
    return f"the {ordinal(turn.over + 1)} over of the {names[turn.innings - 1]}{'' if record.overs else ' innings'}"


def turn_told(record: MatchRecord, turn: TurningPoint) -> str:
    when = turn_when(record, turn)
    return f"{when[0].upper()}{when[1:]}: {turn.text}. {_swing(record, turn)}"


def turning_story(record: MatchRecord, turns: Sequence[TurningPoint]) -> str:
    """For a report: the greatest swing toward the result or, until there is one, the greatest of all."""
    result = record.result
    toward = [turn for turn in turns if result is None or turn.favours == result.winner]
    if not toward:
        return ""
    turn = max(toward, key=lambda turn: turn.swing)
    if result is None:
        opening = "The biggest swing so far came in"
    else:
        opening = "The match turned on" if turn.before < _WELL_AHEAD else "The result drew nearer in"
    return f"{opening} {turn_when(record, turn)}: {turn.text}. {_swing(record, turn)}"


def _swing(record: MatchRecord, turn: TurningPoint) -> str:
    whose = "a draw" if turn.favours is None else f"a win for {record.sides[turn.favours].name}"
    if turn.after == 1:
        return f"Before it, the chance of {whose} was {percentage(turn.before)}."
    return f"The chance of {whose} went from {percentage(turn.before)} to {percentage(turn.after)}."
