"""The guess as a zero-sum game: the mix of strokes, and of deliveries, that no opponent can take advantage of."""

from array import array
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from math import inf
from typing import TypeVar

from msgspec import Struct

from cricket_engine.games.cricket_the_game.bots.zero_sum import NEARLY_ZERO, solve
from cricket_engine.games.cricket_the_game.rules.ball_odds import Matchup, before_the_dice, imagined
from cricket_engine.games.cricket_the_game.rules.components import DELIVERIES, STANCES, Stance
from cricket_engine.games.cricket_the_game.rules.kit import Kit
from cricket_engine.games.cricket_the_game.rules.moves import STROKES

METER_WORTH = 0.35  # runs that a point on the meter brings in the rest of an over
_UNEVEN_BY_LUCK = 6.0  # chi-squared; five picks made at random stay under it four times in five
_HALF_KNOWN = 4  # picks
_ROWS = {stance: [row for row, move in enumerate(STROKES.values()) if move[1] == stance] for stance in STANCES}
KeyT = TypeVar("KeyT")
# There are five deliveries and five sectors. Most balls need sums over them, which are far quicker written out.
Five = tuple[float, float, float, float, float]


def as_read(times: Mapping[KeyT, int], picks: Sequence[KeyT]) -> Five:
    """How likely the opponent seems to make each pick, in proportion. Only what luck cannot explain is a habit."""
    a, b, c, d, e = times[picks[0]], times[picks[1]], times[picks[2]], times[picks[3]], times[picks[4]]
    even = (a + b + c + d + e) / 5
    unevenness = (a * a + b * b + c * c + d * d + e * e) / even - even * 5 if even else 0.0
    if unevenness <= _UNEVEN_BY_LUCK:
        return 1.0, 1.0, 1.0, 1.0, 1.0
    belief = 1.0 - _UNEVEN_BY_LUCK / unevenness
    return (
        even + belief * (a - even),
        even + belief * (b - even),
        even + belief * (c - even),
        even + belief * (d - even),
        even + belief * (e - even),
    )


def best_reply(picks: list[int], gains: Sequence[float], likely: Five) -> int:
    """The pick that gains most against an opponent who picks in these proportions. `gains` holds five for each."""
    a, b, c, d, e = likely
    best, most, at = 0, -inf, 0
    for pick in picks:
        gain = gains[at] * a + gains[at + 1] * b + gains[at + 2] * c + gains[at + 3] * d + gains[at + 4] * e
        if gain > most:
            best, most = pick, gain
        at += 5
    return best


def acquaintance(balls: int) -> float:
    """From 0 towards 1, as more of the opponent's picks are seen."""
    return balls / (balls + _HALF_KNOWN)


class Mix(Struct, frozen=True, gc=False):
    picks: list[int]  # those with any share
    bounds: list[float]  # where, from 0 to 1, each one's share gives way to the next's

    @classmethod
    def of(cls, shares: list[float]) -> "Mix":
        picks = [pick for pick, share in enumerate(shares) if share > NEARLY_ZERO]
        return cls(picks, list(accumulate(shares[pick] for pick in picks[:-1])))


class Guess(Struct, frozen=True, gc=False):
    # Thousands are kept, and arrays take far less memory than lists of floats.
    payoffs: Sequence[Sequence[float]]  # a row for each of STROKES, and a column for each of DELIVERIES
    strokes: Mix
    deliveries: Mix
    stroke_gains: Sequence[float]  # the rows of that mix's picks, end to end
    delivery_gains: dict[Stance, Sequence[float]]  # likewise for the bowler, against the strokes of each stance
    worth: float  # of the ball, to the batting side


@lru_cache(maxsize=8192)
def _runs_and_risks(kit: Kit, at: Matchup) -> list[list[tuple[float, float]]]:
    def cell(move: str, delivery: int) -> tuple[float, float]:
        ball = imagined(kit, at, DELIVERIES[delivery], *STROKES[move])
        odds = before_the_dice(kit, ball)
        return odds.runs + METER_WORTH * (ball.meter - at.meter), odds.out

    return [[cell(move, delivery) for delivery in range(len(DELIVERIES))] for move in STROKES]


@lru_cache(maxsize=16384)
def best_guess(kit: Kit, at: Matchup, price: float) -> Guess:
    """`price` is what a wicket costs, in runs."""
    payoffs = [[runs - price * risk for runs, risk in row] for row in _runs_and_risks(kit, at)]
    stroke_shares, delivery_shares, worth = solve(payoffs)
    strokes, deliveries = Mix.of(stroke_shares), Mix.of(delivery_shares)
    stroke_gains = array("d", [payoff for pick in strokes.picks for payoff in payoffs[pick]])
    delivery_gains: dict[Stance, Sequence[float]] = {
        stance: array("d", [-payoffs[row][pick] for pick in deliveries.picks for row in _ROWS[stance]])
        for stance in STANCES
    }
    return Guess([array("d", row) for row in payoffs], strokes, deliveries, stroke_gains, delivery_gains, worth)
