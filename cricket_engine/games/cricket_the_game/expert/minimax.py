"""The values of many zero-sum games at once. `guess.solve` gives the mixes too, but for one game at a time."""

import numpy as np

from cricket_engine.games.cricket_the_game.expert.endings import Array

MOST_PIVOTS = 20  # about five are needed
_NEARLY_ZERO = 1e-9


def values(games: Array) -> Array:
    """To the row player, by the simplex method."""
    count, rows, columns = games.shape
    shift = 1 - games.min()
    tableau = np.empty((count, rows + 1, columns + 1))
    tableau[:, :-1, :-1], tableau[:, :-1, -1], tableau[:, -1, :-1], tableau[:, -1, -1] = games + shift, 1, -1, 0
    totals, unsolved = np.empty(count), np.arange(count)
    for _ in range(MOST_PIVOTS):
        each = np.arange(len(unsolved))
        column = tableau[:, -1, :-1].argmin(axis=1)
        factors = tableau[each, :, column]
        limits = np.full((len(each), rows), np.inf)
        np.divide(tableau[:, :-1, -1], factors[:, :-1], out=limits, where=factors[:, :-1] > _NEARLY_ZERO)
        row = limits.argmin(axis=1)
        pivot = factors[each, row][:, None]
        scaled = tableau[each, row] / pivot
        tableau -= factors[:, :, None] * scaled[:, None]
        tableau[each, :, column], tableau[each, row] = -factors / pivot, scaled
        tableau[each, row, column] = 1 / pivot[:, 0]
        totals[unsolved] = tableau[:, -1, -1]
        improving = tableau[:, -1, :-1].min(axis=1) < -_NEARLY_ZERO
        tableau, unsolved = tableau[improving], unsolved[improving]
        if not len(unsolved):
            break
    found: Array = 1 / totals - shift
    return found
