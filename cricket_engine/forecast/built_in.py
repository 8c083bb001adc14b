"""The models that come with the package, so that no match waits for one. `benchmarks.build_forecasts` makes them."""

from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from cricket_engine.forecast.model import Model
from cricket_engine.forecast.rules import Rules

FOLDER = Path(__file__).resolve().parent / "learned"
REAL_SEASONS = FOLDER / "real-seasons.json"


class Learned(Struct, frozen=True):
    rules: Rules
    model: Model


def file_of(game: str) -> Path:
    return FOLDER / f"{game}.json"


def nearest(rules: Rules) -> Learned | None:
    """Under these very rules, if there is one. A new game has none at all."""
    return min(_of_game(rules.game), key=lambda one: (one.rules != rules, rules.distance_to(one.rules)), default=None)


def of_real_season(pack: str) -> Model | None:
    """For the real matches of a built-in season. It was learned from those of other seasons, and reads no ratings."""
    return _of_real_seasons().get(pack)


@cache
def _of_game(game: str) -> list[Learned]:
    return msgspec.json.decode(file_of(game).read_bytes(), type=list[Learned]) if file_of(game).exists() else []


@cache
def _of_real_seasons() -> dict[str, Model]:
    return msgspec.json.decode(REAL_SEASONS.read_bytes(), type=dict[str, Model])
