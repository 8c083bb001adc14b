"""The matches that a forecast is learned from: the real engine's, between invented teams."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from cricket_engine.charts.teams import Team
from cricket_engine.forecast.ordinary import invent_team
from cricket_engine.forecast.positions import UNKNOWN, Positions, read_positions
from cricket_engine.forecast.regression import Real
from cricket_engine.play.bots import DEFAULT_BOT
from cricket_engine.play.match import Match
from cricket_engine.play.randomness import Dice, derive_seed
from cricket_engine.play.registry import find_game
from cricket_engine.play.setup import Setup
from cricket_engine.scoring.record import MatchRecord

SEED = "learning to forecast"
_TEAMS = 120
_ROWS_AN_INNINGS = 20  # neighbouring balls tell much the same story
_ALL_OF_THE_LAST = 6  # balls
_COMMON = 0.04  # of matches, for a condition to be learned


class Played(NamedTuple):
    teams: tuple[Team, Team]
    record: MatchRecord
    conditions: list[str]  # as noted before the first ball


def clauses(notes: Iterable[str]) -> list[str]:
    """A note of the conditions may begin with the name of a ground, so it is known by its last clause."""
    return [note.rpartition(", ")[2] for note in notes]


def play(rules: Setup, matches: int) -> Iterator[Played]:
    dice = Dice.named(SEED, "teams")
    teams = [invent_team(f"Side{number}", dice) for number in range(_TEAMS)]
    bots = DEFAULT_BOT, find_game(rules.game).info.preset(rules.rules).opponent or DEFAULT_BOT
    for number in range(matches):
        lap, home = divmod(number, _TEAMS)
        pair = teams[home], teams[(home + 1 + lap % (_TEAMS - 1)) % _TEAMS]
        match = Match.start(replace(rules, teams=pair), derive_seed(SEED, number))
        while match.decision and not match.record.innings:
            match.advance(match.bot_move(bots[match.decision.seat]))
        conditions = clauses(match.record.notes)[:1]
        match.play_out(bots)
        yield Played(pair, match.record, conditions)


@dataclass
class Sample:
    positions: Positions
    runs_to_come: Real  # in the innings
    balls_to_come: Real
    won: Real  # by the batting side, with a tie as half
    decided: Real
    conditions: tuple[str, ...]
    runs_a_ball: float
    span: float  # the most balls of its time that any match used

    @classmethod
    def of(cls, matches: Iterable[Played]) -> "Sample":
        """Keeps a few positions of each match, so that the matches themselves need not be held."""
        parts, facts, seen = [], [], dict[str, int]()
        counts, runs, balls, span = Counter[int](), 0.0, 0.0, 0.0
        for number, (teams, record, conditions) in enumerate(matches):
            if record.result is None or record.result.kind == "no result":
                continue
            condition = seen.setdefault(conditions[0], len(seen)) if conditions else UNKNOWN
            counts[condition] += 1
            at = read_positions(record, teams, condition)
            ends = np.flatnonzero(np.diff(at.innings, append=-1))
            runs, balls, span = runs + at.runs[ends].sum(), balls + at.balls[ends].sum(), max(span, at.clock[-1])
            kept = _kept(record, at, number)
            to_come = (column[ends][at.innings] - column for column in (at.runs, at.balls))
            winner = None if record.result.tie_break else record.result.winner
            won = np.full(len(at), 0.5) if winner is None else at.side == winner
            facts.append(np.column_stack([*to_come, won, np.full(len(at), winner is not None)])[kept])
            parts.append(at[kept])
        positions, (more_runs, more_balls, won, decided) = Positions.joined(parts), np.concatenate(facts).T
        common = [text for text, number in seen.items() if counts[number] >= _COMMON * len(parts)]
        places = np.array([*(common.index(text) if text in common else UNKNOWN for text in seen), UNKNOWN])
        # Every third row is not told the conditions, since a real match's record does not give them.
        positions.condition = np.where(np.arange(len(won)) % 3, places[positions.condition], UNKNOWN)
        rate = max(runs, 1) / max(balls, 1)
        return cls(positions, more_runs, more_balls, won, decided, tuple(common), float(rate), float(span))


def _kept(record: MatchRecord, at: Positions, number: int) -> NDArray[np.bool_]:
    if not record.by_ball:
        return at.ends_an_over
    stride = max(1, round((at.balls_left[0] or 600) / _ROWS_AN_INNINGS))
    at_the_death = (at.balls_left <= _ALL_OF_THE_LAST) & bool(record.overs)
    kept: NDArray[np.bool_] = ((at.entries + number) % stride == 0) | (at.entries == 0) | at_the_death
    return kept
