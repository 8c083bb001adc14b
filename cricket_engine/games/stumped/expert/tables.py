"""What an innings is worth from any position, worked back from its last ball.

Arrays of tactics have the axes intent and field. The field is set first, and the batters answer it.
"""

from collections.abc import Callable

import numpy as np

from cricket_engine.games.stumped.expert.odds import OUT, Real

WON, LEVEL = 1.0, 0.5
A_RUN_IN_DEFEAT = 1e-7  # so that a side with no hope still plays its best


def best_play(chances: Real, values: Real) -> Real:
    """From chances by (..., intent, field, outcome) and values by (..., outcome, position)."""
    *rows, intents, fields, outcomes = chances.shape
    each = chances.reshape(*rows, intents * fields, outcomes) @ values
    return np.asarray(each.reshape(*rows, intents, fields, -1).max(axis=-3).min(axis=-2))


def net_runs(rates: Real, price: Real | float) -> Real:
    """Runs a ball under best play, less `price` for each wicket. `rates` are by (..., intent, field, 2)."""
    each = rates[..., 0] - np.asarray(price)[..., None, None] * rates[..., 1]
    return np.asarray(each.max(axis=-2).min(axis=-1))


def runs_to_come(rates_at: Callable[[int], Real], steps: int) -> Real:
    """By steps left, (...) and wickets down. `rates_at` gives one step's rates, by (..., down, intent, field, 2)."""
    *sides, wickets = rates_at(1).shape[:-3]
    table = np.zeros((steps + 1, *sides, wickets + 1))
    for left in range(1, steps + 1):
        after = table[left - 1]
        table[left, ..., :-1] = after[..., :-1] + net_runs(rates_at(left), after[..., :-1] - after[..., 1:])
    return table


class Chase:
    """The chance of winning, with a tie or a draw as half. It is worked out only as far back as it is asked for."""

    def __init__(self, chances_at: Callable[[int], Real], most_needed: int, can_draw: bool) -> None:
        self._chances_at = chances_at
        # The first OUT places stand for a target that has been reached, so that any stroke can be looked up.
        needed = np.arange(1 - OUT, most_needed + 1)
        all_out = np.where(needed > 1, -A_RUN_IN_DEFEAT * needed, np.where(needed == 1, LEVEL, WON))
        at_the_close = np.maximum(all_out, LEVEL) if can_draw else all_out
        self._by_balls = [np.array([*[at_the_close] * len(chances_at(1)), all_out])]

    def after(self, balls_left: int, needed: int) -> Real:
        """By wickets down, and by the runs that come off the ball which leaves `balls_left`."""
        while len(self._by_balls) <= balls_left:
            self._work_back()
        return self._by_balls[balls_left][:, needed : needed + OUT][:, ::-1]

    def _work_back(self) -> None:
        after = self._by_balls[-1]
        wickets, width = len(after) - 1, after.shape[1] - OUT
        values = np.empty((wickets, OUT + 1, width))
        for runs in range(OUT):
            values[:, runs] = after[:-1, OUT - runs : OUT - runs + width]
        values[:, OUT] = after[1:, OUT:]
        before = after.copy()
        before[:-1, OUT:] = best_play(self._chances_at(len(self._by_balls)), values)
        self._by_balls.append(before)
