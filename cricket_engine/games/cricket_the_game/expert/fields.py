"""Setting a field. A stroke meets only the slips and its own sector's fielders, so sectors are weighed one by one."""

from functools import lru_cache
from itertools import combinations

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from cricket_engine.games.cricket_the_game.board import DEEP_ZONES, FIELDERS, SECTORS, SLIPS, ZONES, Field
from cricket_engine.games.cricket_the_game.components import DELIVERIES, STANCES
from cricket_engine.games.cricket_the_game.expert.duel import Duel, payoffs, picks, script
from cricket_engine.games.cricket_the_game.expert.endings import Array
from cricket_engine.games.cricket_the_game.expert.tempo import at_price
from cricket_engine.games.cricket_the_game.kit import Kit
from cricket_engine.games.cricket_the_game.odds import Matchup

ROUNDS = 3
FIELDS_A_ROUND = 2  # for each number of slips
_METERS_MET = (-1, 0, 2)

# A pattern is the zones manned in a sector. Those that use as many fielders, and as many deep, are of one size.
_PATTERNS = [zones for count in range(len(ZONES) + 1) for zones in combinations(ZONES, count)]
_SIZE_OF = [(len(zones), len(set(zones) & set(DEEP_ZONES))) for zones in _PATTERNS]
_SIZES = sorted(set(_SIZE_OF))
_BARRED = np.array([[0 if size == other else np.inf for other in _SIZE_OF] for size in _SIZES])
_EACH_SECTOR = np.arange(len(SECTORS))


@lru_cache(maxsize=1024)
def best_field(kit: Kit, most_deep: int, batters: tuple[Matchup, ...], duel: Duel, price: float) -> Field:
    """The field that gives least away, once the batters and the bowler have adapted to it."""
    balls = [replace(at, meter=meter) for at in batters for meter in _METERS_MET]
    searches = [_search(kit, most_deep, slips, balls, duel, price) for slips in range(len(SLIPS) + 1)]
    return min(searches)[1]


def _search(
    kit: Kit, most_deep: int, slips: int, balls: list[Matchup], duel: Duel, price: float
) -> tuple[float, Field]:
    """By turns, the best fields for the bowler's mix of deliveries, and his best mix for the best field so far."""
    worths, _ = at_price(price, duel)
    alike = [_field(slips, [pattern] * len(SECTORS)) for pattern in range(len(_PATTERNS))]
    tables = np.array([[payoffs(kit, replace(at, field=field), worths) for field in alike] for at in balls])
    tables = tables.reshape(len(balls), len(_PATTERNS), len(STANCES), len(SECTORS), len(DELIVERIES))
    replies = np.array([script(kit, at.confidence) for at in balls]).reshape(tables[:, :1].shape)

    tried: dict[tuple[int, ...], tuple[float, Array]] = {}
    mixes = np.full((len(balls), len(DELIVERIES)), 1 / len(DELIVERIES))
    for _ in range(ROUNDS):
        weighed = tables * mixes[:, None, None, None]
        scripted = duel == "random-stroke"
        given = (weighed * replies).sum(axis=(2, 4)) if scripted else weighed.sum(axis=4).max(axis=2)
        best_of_size = (given.sum(axis=0).round(9) + _BARRED[..., None]).argmin(axis=1)
        fields = best_of_size[_shares(FIELDERS - slips, most_deep), _EACH_SECTOR[:, None]]
        by_sector = given[:, fields, _EACH_SECTOR[:, None]]
        # A batter goes for the weakest sector; the others count a little, as he has to mix his strokes.
        totals = by_sector.sum(axis=1) if scripted else by_sector.max(axis=1) + by_sector.sum(axis=1) / 20
        ranked = (tuple(fields[:, place].tolist()) for place in totals.sum(axis=0).round(9).argsort(kind="stable"))
        fresh = (patterns for patterns in ranked if patterns not in tried)
        for _, patterns in zip(range(FIELDS_A_ROUND), fresh, strict=False):
            tried[patterns] = _played_out(kit, tables, patterns, balls, duel)
        best = min(tried, key=lambda patterns: tried[patterns][0])
        mixes = (mixes + tried[best][1]) / 2
    return tried[best][0], _field(slips, list(best))


def _played_out(
    kit: Kit, tables: Array, patterns: tuple[int, ...], balls: list[Matchup], duel: Duel
) -> tuple[float, Array]:
    """What a field gives away in all, and the bowler's mix for each ball."""
    by_sector = [tables[:, pattern, :, sector] for sector, pattern in enumerate(patterns)]
    games = np.stack(by_sector, axis=2).reshape(len(balls), -1, len(DELIVERIES))
    joint = np.array([picks(kit, duel, game, at.confidence) for game, at in zip(games, balls, strict=True)])
    return round(float((joint * games).sum()), 6), joint.sum(axis=1)


@lru_cache(maxsize=16)
def _shares(fielders: int, most_deep: int) -> NDArray[np.intp]:
    """Every legal way to share the fielders out: a row for each sector, of places in _SIZES."""
    ways = np.indices((len(_SIZES),) * len(SECTORS)).reshape(len(SECTORS), -1)
    used, deep = (counts[ways].sum(axis=0) for counts in np.array(_SIZES).T)
    legal: NDArray[np.intp] = ways[:, (used == fielders) & (deep <= most_deep)]
    return legal


def _field(slips: int, patterns: list[int]) -> Field:
    places = (f"{sector}-{zone}" for sector, one in zip(SECTORS, patterns, strict=True) for zone in _PATTERNS[one])
    return (*SLIPS[:slips], *places)
