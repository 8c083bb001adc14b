"""The board: six sectors of six lines round the bat, and who stands on them."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, get_args

from msgspec import Struct

from cricket_engine.scoring.regions import Region

Sector = Literal["behind", "point", "cover", "straight", "midwicket", "square-leg"]
SECTORS: tuple[Sector, ...] = get_args(Sector)
FACES = 6  # of the die, and so the lines of a sector
LINES = len(SECTORS) * FACES  # numbered from 0, from the leg side of the keeper round through the off side
FIRST_LINE = {sector: place * FACES for place, sector in enumerate(SECTORS)}
FIELDERS = 9  # beside the keeper and the bowler

# How near a line the nearest fielder of one depth stands.
AWAY, NEXT_LINE, ON_LINE = range(3)
Cover = tuple[int, int]  # of a line: by close fielders, by deep ones
COVERS: list[Cover] = [(close, deep) for close in (AWAY, NEXT_LINE, ON_LINE) for deep in (AWAY, NEXT_LINE, ON_LINE)]


class Spot(Struct, frozen=True):
    line: int
    depth: Literal["keeper", "close", "deep"]

    @property
    def id(self) -> str:
        number = self.line % FACES + 1
        return f"keeper-{number}" if self.depth == "keeper" else f"{sector_of(self.line)}-{number}-{self.depth}"

    @property
    def label(self) -> str:
        return f"{line_name(self.line)} {self.depth}".capitalize()


def sector_of(line: int) -> Sector:
    return SECTORS[line // FACES]


def sector_name(sector: Sector) -> str:
    return sector.replace("-", " ")


def line_name(line: int) -> str:
    return f"{sector_name(sector_of(line))} {line % FACES + 1}"


def direction(line: int) -> int:
    """Degrees clockwise from straight behind the keeper."""
    return (25 - 10 * line) % 360


def regions() -> tuple[Region, ...]:
    """The sectors, clockwise. Each begins half a line before the last of its own."""
    return tuple(Region(sector_name(one), direction(FIRST_LINE[one] + FACES - 1) - 5) for one in reversed(SECTORS))


def neighbours(line: int) -> tuple[int, int]:
    """The lines on either side, across a sector's edge too."""
    return (line - 1) % LINES, (line + 1) % LINES


_KEEPERS = [Spot(line, "keeper") for line in range(FACES)]
_OUTFIELD = [spot for line in range(LINES) for spot in (Spot(line, "close"), Spot(line, "deep"))]
SPOTS = {spot.id: spot for spot in _KEEPERS + _OUTFIELD}
SPOT_IDS = tuple(SPOTS)
KEEPER_SPOTS = SPOT_IDS[:FACES]


class Field(Struct, frozen=True, eq=False):
    """A set field, worked out line by line."""

    spots: tuple[Spot, ...]  # the keeper first
    cover: tuple[Cover, ...]
    _nearest: dict[tuple[int, bool], int] = {}

    @property
    def keeper_line(self) -> int:
        return self.spots[0].line

    def nearest(self, line: int, deep: bool) -> int:
        """The place in `spots` of the fielder of that depth who deals with a ball on this line."""
        if (found := self._nearest.get((line, deep))) is None:
            found = self._nearest[line, deep] = min(
                (min((spot.line - line) % LINES, (line - spot.line) % LINES), place)
                for place, spot in enumerate(self.spots)
                if (spot.depth == "deep") == deep
            )[1]
        return found


@lru_cache(maxsize=1024)
def field_of(spot_ids: tuple[str, ...]) -> Field:
    spots = tuple(SPOTS[id_] for id_ in spot_ids)
    return Field(spots, cover_of(spots))


def cover_of(spots: Iterable[Spot]) -> tuple[Cover, ...]:
    """The keeper counts as a close fielder."""
    close, deep = [AWAY] * LINES, [AWAY] * LINES
    for spot in spots:
        ring = deep if spot.depth == "deep" else close
        ring[spot.line] = ON_LINE
        for line in neighbours(spot.line):
            ring[line] = max(ring[line], NEXT_LINE)
    return tuple(zip(close, deep, strict=True))


def in_board_order(spot_ids: list[str]) -> tuple[str, ...]:
    return tuple(id_ for id_ in SPOT_IDS if id_ in spot_ids)
