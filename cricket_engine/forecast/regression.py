"""A small additive regression whose curves are smooth, and can be made never to fall."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Real = NDArray[np.float64]
Weights = tuple[float, ...]

_MOST_STEPS = 25
_CLOSE_ENOUGH = 1e-3
_RIDGE = 0.05
_GENTLY, _PULL = 0.1, 30


class Term(NamedTuple):
    """Columns that belong together. `stiffness` draws their weights toward each other, and `doubt` toward 0."""

    columns: Real
    rising: bool = False  # no weight may be negative
    stiffness: float = 0
    doubt: float = 0


def line(*values: Real, rising: bool = False, doubt: float = 0) -> Term:
    return Term(np.column_stack(values), rising, doubt=doubt)


def curve(values: Real, bends: Sequence[float], stiffness: float, rising: bool = False) -> Term:
    """A line that may change its slope at each bend. Its weights are the slopes."""
    lows, highs = np.array([-np.inf, *bends]), np.array([*bends, np.inf])
    return Term(
        np.minimum(np.maximum(values[:, None], lows), highs) - np.minimum(np.maximum(0, lows), highs), rising, stiffness
    )


def varying(values: Real, along: Real, knots: Sequence[float], stiffness: float, rising: bool = False) -> Term:
    """A line whose slope moves from one weight to the next as `along` passes the knots."""
    return Term(values[:, None] * hats(along, knots), rising, stiffness)


def hats(along: Real, knots: Sequence[float]) -> Real:
    """A column for each knot, which is 1 there and falls to 0 at its neighbours."""
    places = np.arange(len(knots), dtype=float)
    distances: Real = np.abs(np.interp(along, knots, places)[:, None] - places)
    return np.maximum(0, 1 - distances)


def total(terms: Sequence[Term], weights: Weights | Real) -> Real:
    """With one set of weights, or with a set for each row."""
    sums: Real = (np.concatenate([term.columns for term in terms], axis=1) * weights).sum(axis=1)
    return sums


def logistic(odds: Real) -> Real:
    chances: Real = (1 + np.tanh(odds / 2)) / 2
    return chances


def fit(
    terms: Sequence[Term], seen: Real, link: Literal["log", "logit"], offset: Real | float = 0, near: Weights = ()
) -> Weights:
    """Penalised maximum likelihood, by Newton's method. Weights that begin `near` others are gently held there."""
    columns = np.hstack([term.columns for term in terms])
    rising = np.concatenate([np.full(term.columns.shape[1], term.rising) for term in terms])
    penalty = _GENTLY * (_penalty(terms) + _PULL * np.eye(len(rising))) if near else _penalty(terms)
    pull = penalty @ near if near else 0
    sums = np.log(seen + 0.5) if link == "log" else np.zeros(len(seen)) + offset
    for _ in range(_MOST_STEPS):
        expected = np.exp(sums) if link == "log" else logistic(sums)
        slope = expected if link == "log" else expected * (1 - expected) + 1e-6
        scaled = columns * np.sqrt(slope)[:, None]
        weights = _solve(
            scaled.T @ scaled + penalty, columns.T @ (slope * (sums - offset) + seen - expected) + pull, rising
        )
        before, sums = sums, columns @ weights + offset
        if np.sum(slope * (sums - before) ** 2) <= _CLOSE_ENOUGH**2 * np.sum(slope):
            break
    return tuple(np.round(weights, 7).tolist())


def _penalty(terms: Sequence[Term]) -> Real:
    penalty = _RIDGE * np.eye(sum(term.columns.shape[1] for term in terms))
    first = 0
    for term in terms:
        each = np.eye(term.columns.shape[1])
        steps, last = np.diff(each, axis=0), first + len(each)
        penalty[first:last, first:last] += term.stiffness * steps.T @ steps + term.doubt * each
        first = last
    return penalty


def _solve(matrix: Real, wanted: Real, rising: NDArray[np.bool_]) -> Real:
    """The least of a quadratic with some weights held at 0 or more, by block pivoting."""
    free = np.ones(len(wanted), bool)
    for attempt in range(10 * len(wanted)):
        weights = np.zeros(len(wanted))
        weights[free] = np.linalg.solve(matrix[np.ix_(free, free)], wanted[free])
        wrong = np.flatnonzero(rising & np.where(free, weights < 0, wanted - matrix @ weights > 1e-7))
        if not len(wrong):
            break
        free[wrong if attempt < 10 else wrong[-1]] ^= True  # one at a time cannot go round in circles
    return np.where(rising, np.maximum(weights, 0), weights)
