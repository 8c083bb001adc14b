"""The matches that a forecast is learned from: the real engine's, between built-in and invented teams."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from cricket_engine.charts.grounds import drawn_ground
from cricket_engine.forecast.ordinary import invent_team
from cricket_engine.forecast.positions import UNKNOWN, Positions, read_positions
from cricket_engine.forecast.regression import Real
from cricket_engine.forecast.strength import Sides
from cricket_engine.formats import RatingSet, parse_format
from cricket_engine.packs.folders import load_pack
from cricket_engine.play.bots import DEFAULT_BOT
from cricket_engine.play.match import Match
from cricket_engine.play.randomness import Dice, derive_seed
from cricket_engine.play.registry import find_game
from cricket_engine.play.setup import Setup
from cricket_engine.scoring.record import MatchRecord

SEED = "learning to forecast"
PACKS: dict[RatingSet, tuple[str, ...]] = {
    "t20": ("t20i-men", "ipl", "t20i-women"),
    "odi": ("odi-men",),
    "test": ("test-men",),
}
_MATCHES_BETWEEN_PAUSES = 50
_INVENTED_TEAMS = 120
_ROWS_AN_INNINGS = 20  # neighbouring balls tell much the same story
_ALL_OF_THE_LAST = 6  # balls
_COMMON = 0.04  # of matches, for a condition to be learned
_MATTERS_OF_TASTE = ("toss", "stadium")  # people choose what `steady` never would


class Played(NamedTuple):
    sides: Sides
    record: MatchRecord
    conditions: list[str]  # as noted before the first ball


def clauses(notes: Iterable[str]) -> list[str]:
    """A note of the conditions may begin with the name of a ground, so it is known by its last clause."""
    return [note.rpartition(", ")[2] for note in notes]


def play(rules: Setup, matches: int, pause: Callable[[], None] = lambda: None) -> Iterator[Played]:
    dice, game = Dice.named(SEED, "teams"), find_game(rules.game)
    invented = [invent_team(f"Side{number}", dice) for number in range(_INVENTED_TEAMS)]
    # Real squads are lopsided in ways that invented ones are not, and a game's own teams have cards of their own.
    real = [load_pack(name).teams for name in PACKS[parse_format(rules.format).rating_set]]
    real += [game.ready_teams] if game.ready_teams else []
    # Invented sides draw more Tests than real ones of the same ratings, so few of those are theirs.
    one_in = 3 if parse_format(rules.format).overs else 10
    bots = DEFAULT_BOT, game.info.preset(rules.rules).opponent or DEFAULT_BOT
    for number in range(matches):
        if number % _MATCHES_BETWEEN_PAUSES == 0:
            pause()
        home, away, *_ = dice.shuffled(dice.choice(real) if number % one_in else invented)
        setup = replace(rules, teams=(home, away))
        if dice.below(2):  # as in a living league
            host = dice.below(2)
            ground = setup.teams[host].ground or drawn_ground(setup.teams[host].name, SEED)
            setup = replace(setup, ground=ground, at_home=host)
        match = Match.start(setup, derive_seed(SEED, number))
        while (decision := match.decision) and not match.record.innings:
            on_a_whim = decision.kind in _MATTERS_OF_TASTE and dice.below(3) == 0
            match.advance(match.bot_move("random" if on_a_whim else bots[decision.seat]))
        conditions = clauses(match.record.notes[2 if setup.ground else 0 :])[:1]  # after the ground and the home edge
        match.play_out(bots)
        yield Played(Sides.of(setup), match.record, conditions)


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
        for number, (sides, record, conditions) in enumerate(matches):
            if record.result is None or record.result.kind == "no result":
                continue
            condition = seen.setdefault(conditions[0], len(seen)) if conditions else UNKNOWN
            counts[condition] += 1
            at = read_positions(record, sides, condition)
            ends = np.flatnonzero(np.diff(at.innings, append=-1))
            runs, balls, span = runs + at.runs[ends].sum(), balls + at.balls[ends].sum(), max(span, at.clock[-1])
            kept = _kept(record, at, number)
            to_come = (column[ends][at.innings] - column for column in (at.runs, at.balls))
            winner = None if record.result.tie_break else record.result.winner
            won = np.full(len(at), 0.5) if winner is None else at.side == winner
            facts.append(np.column_stack([*to_come, won, np.full(len(at), winner is not None)])[kept])
            parts.append(at[kept])
        positions, (more_runs, more_balls, won, decided) = Positions.joined(parts), np.concatenate(facts).T
        common = sorted(text for text, number in seen.items() if counts[number] >= _COMMON * len(parts))
        places = np.array([*(common.index(text) if text in common else UNKNOWN for text in seen), UNKNOWN])
        positions.condition = places[positions.condition]
        rate = max(runs, 1) / max(balls, 1)
        return cls(positions, more_runs, more_balls, won, decided, tuple(common), float(rate), float(span))


def _kept(record: MatchRecord, at: Positions, number: int) -> NDArray[np.bool_]:
    if not record.by_ball:
        return at.ends_an_over
    stride = max(1, round((at.balls_left[0] or 600) / _ROWS_AN_INNINGS))
    at_the_death = (at.balls_left <= _ALL_OF_THE_LAST) & bool(record.overs)
    kept: NDArray[np.bool_] = ((at.entries + number) % stride == 0) | (at.entries == 0) | at_the_death
    return kept
