"""The guess as a zero-sum game: the mix of strokes, and of deliveries, that no opponent can take advantage of."""

from array import array
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from msgspec import Struct

from cricket_engine.games.cricket_the_game.components import DELIVERIES
from cricket_engine.games.cricket_the_game.kit import Kit
from cricket_engine.games.cricket_the_game.moves import STROKES
from cricket_engine.games.cricket_the_game.odds import Matchup, before_the_dice, imagined

METER_WORTH = 0.35  # runs that a point on the meter brings in the rest of an over
_NEARLY_ZERO = 1e-9

Matrix = list[list[float]]


class Mix(Struct, frozen=True, gc=False):
    picks: list[int]  # those with any share
    bounds: list[float]  # where, from 0 to 1, each one's share gives way to the next's

    @classmethod
    def of(cls, shares: list[float]) -> "Mix":
        picks = [pick for pick, share in enumerate(shares) if share > _NEARLY_ZERO]
        return cls(picks, list(accumulate(shares[pick] for pick in picks[:-1])))


class Guess(Struct, frozen=True, gc=False):
    # Thousands are kept, and arrays take far less memory than lists of floats.
    payoffs: Sequence[Sequence[float]]  # a row for each of STROKES, and a column for each of DELIVERIES
    by_delivery: Sequence[Sequence[float]]  # its columns
    strokes: Mix
    deliveries: Mix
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
    strokes, deliveries, worth = solve(payoffs)
    rows, columns = [array("d", row) for row in payoffs], [array("d", one) for one in zip(*payoffs, strict=True)]
    return Guess(rows, columns, Mix.of(strokes), Mix.of(deliveries), worth)


def solve(payoffs: Matrix) -> tuple[list[float], list[float], float]:
    """The row player's mix, the column player's and the value, by the simplex method with Bland's rule."""
    rows, columns = len(payoffs), len(payoffs[0])
    shift = 1 - min(map(min, payoffs))
    tableau = [[*(payoff + shift for payoff in row), 1.0] for row in payoffs] + [[-1.0] * columns + [0.0]]
    # Columns are labelled from 0, and rows after them. A pivot swaps two labels.
    top, left = list(range(columns)), list(range(columns, columns + rows))
    while improving := [(top[column], column) for column in range(columns) if tableau[-1][column] < -_NEARLY_ZERO]:
        _, column = min(improving)
        limits = zip(tableau, left, range(rows), strict=False)
        *_, row = min(
            [(line[-1] / line[column], label, row) for line, label, row in limits if line[column] > _NEARLY_ZERO]
        )
        _pivot(tableau, row, column)
        top[column], left[row] = left[row], top[column]
    total = tableau[-1][-1]
    shares = [0.0] * (columns + rows)
    for column, label in enumerate(top):
        if label >= columns:
            shares[label] = tableau[-1][column] / total
    for row, label in enumerate(left):
        if label < columns:
            shares[label] = tableau[row][-1] / total
    return shares[columns:], shares[:columns], 1 / total - shift


def _pivot(tableau: Matrix, row: int, column: int) -> None:
    pivot = tableau[row][column]
    scaled = [value / pivot for value in tableau[row]]
    others = [(place, value) for place, value in enumerate(scaled) if place != column]
    for line in tableau:
        factor = line[column]
        for place, value in others:
            line[place] -= factor * value
        line[column] = -factor / pivot
    tableau[row] = scaled
    scaled[column] = 1 / pivot
