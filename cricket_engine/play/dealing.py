"""A side gets the same cards in every match of a season, so games keep what they have dealt."""

from dataclasses import dataclass, field
from functools import lru_cache

from cricket_engine.charts.teams import Team
from cricket_engine.play.orders import Orders

_MOST_KEPT = 128
_met: dict[tuple[int, int], tuple["Entrant", Team, Orders]] = {}  # it keeps both alive, so their ids are their own


@dataclass(frozen=True)
class Entrant:
    """A key for a cache. A Team has no hash, so it is found by its name and then compared in full."""

    name: str
    team: Team = field(hash=False)
    orders: Orders = field(hash=False)


def entrant(team: Team, orders: Orders) -> Entrant:
    """The same object for all equal sides, so that a live match's are compared once and not at every move."""
    key = id(team), id(orders)
    if (found := _met.get(key)) is None:
        if len(_met) >= _MOST_KEPT:
            _met.clear()
        found = _met[key] = _first_of_its_kind(Entrant(team.name, team, orders)), team, orders
    return found[0]


@lru_cache(maxsize=_MOST_KEPT)
def _first_of_its_kind(side: Entrant) -> Entrant:
    return side
