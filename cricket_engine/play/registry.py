"""The games on offer: every folder of `cricket_engine.games` that names a GAME."""

import pkgutil
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import Any

from msgspec.structs import replace

from cricket_engine.charts.pack import Pack
from cricket_engine.charts.teams import MOST_CHARACTER, Ground, Team
from cricket_engine.errors import SetupError
from cricket_engine.play.game import Game
from cricket_engine.play.orders import NO_ORDERS, Orders
from cricket_engine.play.positions import Position
from cricket_engine.play.setup import Setup
from cricket_engine.words import either

GameType = type[Game[Any, Any]]
DEFAULT_GAME = "stumped"


@cache
def all_games() -> dict[str, GameType]:
    """The default comes first, since that is the one that forms choose."""
    games = import_module("cricket_engine.games")
    folders = sorted((module.name for module in pkgutil.iter_modules(games.__path__) if module.ispkg), reverse=True)
    found = [import_module(f"{games.__name__}.{folder}").GAME for folder in folders]
    return {game.info.key: game for game in sorted(found, key=lambda game: game.info.key != DEFAULT_GAME)}


def find_game(key: str) -> GameType:
    if key not in all_games():
        raise SetupError(f"There is no game called {key!r}. Use {either(all_games())}.")
    return all_games()[key]


@cache
def _own_components(key: str) -> str:
    return find_game(key).own_components()


def new_setup(
    game: str,
    home: Team,
    away: Team,
    *,
    format: str | None = None,
    rules: str | None = None,
    options: Mapping[str, object] | None = None,
    pack: Pack | None = None,
    orders: tuple[Orders, Orders] = (NO_ORDERS, NO_ORDERS),
    league: bool = False,
    ground: Ground | None = None,
    at_home: int | None = None,
    position: Position | None = None,
) -> Setup:
    """Check a request against what the game supports, and fill in its defaults.

    `pack` brings its components and its format. `league` takes the defaults that suit a league. `at_home` is the seat
    that has the home edge; a `ground` without it is neutral.
    """
    if at_home not in (None, 0, 1):
        raise SetupError(f"The side at home must be seat 0 or 1, not {at_home!r}.")
    if ground and max(abs(ground.runs), abs(ground.spin)) > MOST_CHARACTER:
        raise SetupError(f"A ground's runs and spin must be from -{MOST_CHARACTER} to {MOST_CHARACTER}.")
    info = find_game(game).info
    preset = info.preset(rules)
    setup = Setup(
        game=game,
        format=info.format(preset, format, pack.format if pack else "t20").key,
        rules=preset.key,
        options=info.all_options(preset, options or {}, league),
        teams=(home, away),
        components=(pack.components.get(game) if pack else None) or _own_components(game),
        rules_version=info.rules_version,
        orders=(orders[0].completed(), orders[1].completed()),
        gender=pack.gender if pack else "male",
        team_type=pack.team_type if pack else "club",
        ground=ground,
        at_home=at_home,
        position=position,
    )
    return with_teams(setup, home, away)


def with_teams(setup: Setup, home: Team, away: Team) -> Setup:
    """The same match between other teams. Raises SetupError if the game cannot play it."""
    if home.name == away.name:
        away = replace(away, name=f"{away.name} II")  # a scorecard knows its sides by name
    setup = replace(setup, teams=(home, away))
    find_game(setup.game)(setup)
    return setup
