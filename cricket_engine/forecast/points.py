"""The forecast of a match, from its public record, its teams' charts and its venue alone."""

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from cricket_engine.forecast.model import Model
from cricket_engine.forecast.positions import UNKNOWN, Positions, Whole, read_positions
from cricket_engine.forecast.sample import clauses
from cricket_engine.forecast.strength import Sides
from cricket_engine.scoring.record import MatchRecord, Result

LEAST_CHANCE = 0.001  # of anything, until there is a result


class ForecastPoint(Struct, frozen=True):
    """The chances after a ball, with whatever followed before the next: rain, a declaration or the result.

    In limited overs `draw` is 0, and a match that nobody wins counts half to each side.
    """

    innings: int  # from 1
    entries: int  # made in that innings
    balls: int
    runs: int
    wickets: int
    home: float
    away: float
    draw: float

    @property
    def chances(self) -> tuple[float, float, float]:
        return self.home, self.away, self.draw


def forecast(model: Model, sides: Sides, record: MatchRecord, overs_ended: int = 0) -> list[ForecastPoint]:
    """Before the first ball and after each one; in a game without balls, after each over.

    A record without balls cannot show that its latest over has ended, so a caller who knows may say how many have.
    """
    return _points(model, sides, record, overs_ended, first=0)


def latest(model: Model, sides: Sides, record: MatchRecord, overs_ended: int = 0) -> ForecastPoint | None:
    """The last of those points alone, which is quicker."""
    return next(iter(_points(model, sides, record, overs_ended, first=-1)), None)


def positions_of(model: Model, sides: Sides, record: MatchRecord) -> Positions:
    known = [model.conditions.index(text) for text in clauses(record.notes) if text in model.conditions]
    return read_positions(record, sides, known[0] if known else UNKNOWN)


def _points(model: Model, sides: Sides, record: MatchRecord, overs_ended: int, first: int) -> list[ForecastPoint]:
    if not (record.innings and all(side.players for side in record.sides)):
        return []
    every = positions_of(model, sides, record)
    rows = _moments(record, every, overs_ended)[first:]
    # After the last ball of an innings, the terms of the next are known.
    breaks = np.append(every.entries[1:] == 0, False)
    shown, judged = every[rows], every[rows + breaks[rows]]
    batting, draw = model.play.chances(judged)
    fielding = 1 - batting - draw
    chances = np.column_stack([*np.where(judged.side == 0, (batting, fielding), (fielding, batting)), draw])
    possible = np.array([1, 1, record.overs is None])
    chances = (np.maximum(chances, 0) * (1 - LEAST_CHANCE * possible.sum()) + LEAST_CHANCE * possible).round(4)
    facts = np.column_stack([shown.innings + 1, shown.entries, shown.balls, shown.runs, shown.wickets]).astype(int)
    points = [ForecastPoint(*where, *odds) for where, odds in zip(facts.tolist(), chances.tolist(), strict=True)]
    if record.result:
        points[-1] = _settled(points[-1], record.result, timed=record.overs is None)
    return points


def _moments(record: MatchRecord, at: Positions, overs_ended: int) -> Whole:
    wanted = (at.entries > 0) | (at.innings == 0)
    if not record.by_ball:
        wanted &= at.ends_an_over
        wanted[-1] &= bool(record.result) or at.balls[-1] <= overs_ended * record.balls_per_over
    return np.flatnonzero(wanted)


def _settled(point: ForecastPoint, result: Result, timed: bool) -> ForecastPoint:
    if result.winner is not None:
        return replace(point, home=float(result.winner == 0), away=float(result.winner == 1), draw=0.0)
    return replace(point, home=0.0, away=0.0, draw=1.0) if timed else replace(point, home=0.5, away=0.5, draw=0.0)
