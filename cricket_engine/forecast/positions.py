"""A match as a table of positions: how it stood before each innings and after each entry, as far as was then known."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cricket_engine.forecast.regression import Real
from cricket_engine.forecast.strength import Eleven, Sides
from cricket_engine.formats import parse_format
from cricket_engine.scoring import rain
from cricket_engine.scoring.entries import NOT_WICKETS
from cricket_engine.scoring.innings import Innings
from cricket_engine.scoring.overs import BALLS_PER_OVER
from cricket_engine.scoring.record import MatchRecord

Whole = NDArray[np.int64]
UNKNOWN = -1  # as a condition


@dataclass
class Positions:
    """Columns of equal length. "The batting side" is that of each row's own innings."""

    innings: Whole  # from 0
    entries: Whole  # made in that innings
    side: Whole
    runs: Real
    wickets: Real
    wickets_left: Real
    balls: Real
    balls_left: Real  # 0 in a timed match
    since_wicket: Real  # balls
    target: Real  # 0 unless this is a chase
    lead: Real  # of the batting side, over the whole match
    clock: Real  # balls of the match's time that have gone, to play or to rain
    rain_scale: Real  # a first innings of T sets a par of `rain_scale` × T + `rain_extra`
    rain_extra: Real
    first_runs: Real  # in a chase, those of the innings before; and the balls that it was allowed
    first_balls: Real
    strength: Real  # of the batting and bowling to come, in the columns that an `Eleven` gives
    fresh: Real  # the same at the start of an innings by this side
    reply: Real  # and by the other
    condition: Whole  # the pitch or ground, by its place in the model's list

    def __len__(self) -> int:
        return len(self.innings)

    def __getitem__(self, rows: Any) -> "Positions":
        return Positions(*(getattr(self, column.name)[rows] for column in fields(self)))

    @property
    def ends_an_over(self) -> NDArray[np.bool_]:
        """In a game without balls, the rows after which the count of balls moves on."""
        return np.not_equal(np.diff(self.balls, append=-1), 0)

    @classmethod
    def joined(cls, parts: Sequence["Positions"]) -> "Positions":
        return cls(*(np.concatenate([getattr(part, column.name) for part in parts]) for column in fields(cls)))


def read_positions(record: MatchRecord, sides: Sides, condition: int) -> Positions:
    """The record must have an innings, and both its sides named."""
    rating_set = parse_format(str(record.overs or "test")).rating_set
    elevens = [Eleven(record, side, sides, rating_set) for side in (0, 1)]
    unplayed, whole, none = Innings(0), np.ones(1), np.zeros(1)
    fresh = [
        np.hstack([elevens[side].batting(unplayed, whole), elevens[1 - side].bowling(unplayed, none, None)])
        for side in (0, 1)
    ]
    parts: list[Positions] = []
    totals, clock = [0.0, 0.0], 0.0
    for number, innings in enumerate(record.innings):
        side, size = innings.side, len(innings.entries) + 1
        runs, wickets, balls = _scores(record, innings)
        before = parts[-1] if parts and record.overs and number % 2 else None
        limit, target, lost = _terms(record, number, before)
        left = np.maximum(limit - balls, 0)
        share_left = np.minimum(left / (record.overs * record.balls_per_over), 1) if record.overs else np.ones(size)
        batting = elevens[side].batting(innings, share_left)
        bowling = elevens[1 - side].bowling(innings, balls, limit if record.overs else None)
        rain_scale, rain_extra = _rain_rule(record, number, limit, balls, wickets)
        parts.append(
            Positions(
                innings=np.full(size, number),
                entries=np.arange(size),
                side=np.full(size, side),
                runs=runs,
                wickets=wickets,
                wickets_left=np.maximum(innings.wicket_limit - wickets, 0),
                balls=balls,
                balls_left=left,
                since_wicket=balls - np.maximum.accumulate(balls * (np.diff(wickets, prepend=0) > 0)),
                target=target,
                lead=totals[side] + runs - totals[1 - side],
                clock=clock + balls + lost,
                rain_scale=rain_scale,
                rain_extra=rain_extra,
                first_runs=np.full(size, before.runs[-1] if before else 0.0),
                first_balls=np.full(size, before.balls[-1] + before.balls_left[-1] if before else 0.0),
                strength=np.hstack([batting, bowling]),
                fresh=np.tile(fresh[side], (size, 1)),
                reply=np.tile(fresh[1 - side], (size, 1)),
                condition=np.full(size, condition),
            )
        )
        totals[side] += runs[-1] + innings.penalty_after
        clock += -(-balls[-1] // BALLS_PER_OVER) * BALLS_PER_OVER + lost[-1]
    return Positions.joined(parts)


def _scores(record: MatchRecord, innings: Innings) -> tuple[Real, Real, Real]:
    """Runs, wickets and balls. Where a game has no balls, an over counts as six from its first play."""
    entries = innings.entries
    runs = np.cumsum([innings.penalty_before, *(entry.total for entry in entries)], dtype=float)
    fell = [sum(one.kind not in NOT_WICKETS for one in entry.wickets) if entry.wickets else 0 for entry in entries]
    wickets = np.cumsum([0, *fell], dtype=float)
    if record.by_ball:
        return runs, wickets, np.cumsum([0, *(entry.legal for entry in entries)], dtype=float)
    return runs, wickets, np.array([0, *(entry.over + 1 for entry in entries)], float) * BALLS_PER_OVER


def _terms(record: MatchRecord, number: int, before: Positions | None) -> tuple[Real, Real, Real]:
    """The balls allowed, the target and the balls lost to rain, as each stood at the time."""
    innings = record.innings[number]
    size = len(innings.entries) + 1
    # A broadcast shows an innings whose terms it has not yet been told.
    usual = record.balls_per_over * (1 if innings.super_over else record.overs or 0)
    limit = np.full(size, float(usual if innings.ball_limit is None else innings.ball_limit))
    target = np.full(size, float(innings.target or (before.runs[-1] + 1 if before else 0)))
    lost = np.zeros(size)
    for stoppage in reversed(record.stoppages):
        if stoppage.innings == number:
            limit[: stoppage.entries], target[: stoppage.entries] = stoppage.ball_limit or 0, stoppage.target or 0
            lost[stoppage.entries :] += stoppage.overs * record.balls_per_over
    return limit, target, lost


def _rain_rule(record: MatchRecord, number: int, limit: Real, balls: Real, wickets: Real) -> tuple[Real, Real]:
    """Rain in the first innings changes the target that it will set, and everyone knows so at once."""
    scale, extra = np.ones(len(limit)), np.zeros(len(limit))
    if number or not record.overs:
        return scale, extra
    had = rain.resources(int(limit[0]), 0, record.overs)
    for row in np.flatnonzero(np.diff(limit)) + 1:
        was, now = (
            rain.resources(int(max(allowed - balls[row], 0)), int(wickets[row]), record.overs)
            for allowed in limit[row - 1 : row + 1]
        )
        had, has = had - was + now, rain.resources(int(limit[row]), 0, record.overs)
        scale[row:], extra[row:] = min(1, has / max(had, 1)), rain.par(0, had, has, record.gender)
    return scale, extra
