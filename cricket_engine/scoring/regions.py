"""The parts of the ground, as the batter sees them."""

from msgspec import Struct


class Region(Struct, frozen=True):
    name: str
    start: int  # as Entry.direction; it reaches clockwise to the next one's start


# Each edge lies midway between two of the usual fielding positions.
USUAL_REGIONS = (
    Region("fine leg", 0),
    Region("square leg", 57),
    Region("midwicket", 107),
    Region("mid-on", 142),
    Region("mid-off", 180),
    Region("cover", 212),
    Region("point", 254),
    Region("third man", 298),
)


def region_of(direction: int, regions: tuple[Region, ...]) -> Region:
    return min(regions, key=lambda region: (direction - region.start) % 360)
