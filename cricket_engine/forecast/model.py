"""Learning a forecast, once for each set of rules."""

from collections.abc import Callable
from hashlib import sha256

import msgspec
import numpy as np
from msgspec import Struct

from cricket_engine.errors import SetupError
from cricket_engine.forecast.limited import LimitedOvers
from cricket_engine.forecast.prospects import Setting
from cricket_engine.forecast.rules import Rules, bare_setup
from cricket_engine.forecast.sample import Sample, play
from cricket_engine.forecast.timed import Timed
from cricket_engine.formats import Format, parse_format
from cricket_engine.play.registry import find_game
from cricket_engine.play.scenarios import SCENARIO_OPTION
from cricket_engine.play.setup import Setup

# Raise it when the terms, or the way `steady` plays, change: what a site stored is then learned afresh.
# The built-in models must then be made again.
MODEL_VERSION = 2
_MATCHES_OF_20_OVERS, _MOST_MATCHES = 3000, 4000


class Model(Struct, frozen=True):
    version: int
    conditions: tuple[str, ...]
    play: LimitedOvers | Timed


def can_forecast(setup: Setup) -> bool:
    """A scenario is one innings with a goal of its own, and no match to win."""
    return not setup.options.get(SCENARIO_OPTION)


def rules_key(rules: Rules) -> str:
    """What to store their model under."""
    return sha256(msgspec.json.encode((MODEL_VERSION, rules), order="sorted")).hexdigest()


def learn(setup: Setup, matches: int | None = None, pause: Callable[[], None] = lambda: None) -> Model:
    """The same rules always give the same model. Fewer `matches` give a quicker, rougher one.

    `pause` is called every few matches.
    """
    if not can_forecast(setup):
        raise SetupError("A scenario has no forecast.")
    format_, info = parse_format(setup.format), find_game(setup.game).info
    sample = Sample.of(play(bare_setup(setup), matches or _matches_wanted(format_, info.by_ball), pause))
    return learn_from(sample, format_, lopsided=info.preset(setup.rules).opponent is not None)


def _matches_wanted(format_: Format, by_ball: bool) -> int:
    """A timed match needs the most, since draws are few. A game without balls is quick to play."""
    if format_.overs is None or not by_ball:
        return _MOST_MATCHES
    return min(_MOST_MATCHES, round(_MATCHES_OF_20_OVERS * (20 / format_.overs) ** 0.5))


def learn_from(sample: Sample, format_: Format, lopsided: bool) -> Model:
    overs, strength = format_.overs, sample.positions.strength
    least, usual, most = (tuple(row) for row in np.quantile(strength, (0.001, 0.5, 0.999), axis=0).round(4).tolist())
    setting = Setting(
        balls=(overs or 0) * format_.balls_per_over,
        runs_a_ball=round(sample.runs_a_ball, 6),
        conditions=len(sample.conditions),
        lopsided=lopsided,
        usual=usual,
        least=least,
        most=most,
    )
    return Model(MODEL_VERSION, sample.conditions, (LimitedOvers if overs else Timed).learn(setting, sample))
