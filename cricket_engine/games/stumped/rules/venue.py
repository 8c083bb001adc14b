"""Ours: what the ground, the home edge and spin against the batter's hand add to a ball."""

from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from cricket_engine.charts.teams import Ground, Style
from cricket_engine.formats import RatingSet


class MatchUp(NamedTuple):
    """In real matches the hand changes runs and not wickets, so the shift and the tilt nearly cancel in those."""

    shift: int = 0
    tilt: int = 0
    percent: float = 0  # what they do to runs


# The shift and tilt that move a total by one percent, and the shift that does so alone.
_A_PERCENT: dict[RatingSet, tuple[float, float]] = {"t20": (21, 0.23), "odi": (26, 0.12), "test": (13, 0.03)}
_BY_SHIFT_ALONE: dict[RatingSet, float] = {"t20": 40, "odi": 30, "test": 13}
_SHARE_OF_SPIN: dict[str | None, float] = {"spin": -0.6, "pace": 0.4}  # as pace bowls more, totals stay the same
HOME_EDGE: dict[RatingSet, int] = {"t20": 45, "odi": 40, "test": 20}
# By the batter's hand. Spin is harder to hit when it turns away from the bat.
_LEAVES_THE_RIGHT_HANDER = {"left": MatchUp(60, 2, 6), "right": MatchUp(-20, -1, -3)}
_LEAVES_THE_LEFT_HANDER = {"left": MatchUp(-80, -1, -4), "right": MatchUp(40, 1, 3)}
MATCH_UPS: dict[Style | None, dict[str, MatchUp]] = {
    "leg spin": _LEAVES_THE_RIGHT_HANDER,
    "left-arm orthodox": _LEAVES_THE_RIGHT_HANDER,
    "off spin": _LEAVES_THE_LEFT_HANDER,
    "left-arm wrist spin": _LEAVES_THE_LEFT_HANDER,
}


class Local(Struct, frozen=True, gc=False):
    shifts: dict[str, int]  # by name; shared between balls, so never changed
    shift: int
    tilt: int
    ease: float  # the percentage by which this kind of bowler is easier than another, here and for this batter


@lru_cache(maxsize=4096)
def local(
    book: RatingSet,
    ground: Ground | None,
    at_home: int,
    bowls: str | None = None,
    style: Style | None = None,
    hand: str | None = None,
) -> Local:
    """`at_home` is 1 if the batters are, -1 if the bowlers are, and 0 on neutral ground."""
    runs, by_kind = (ground.runs, ground.spin * _SHARE_OF_SPIN.get(bowls, 0)) if ground else (0, 0)
    (rows, tilt), match_up = _A_PERCENT[book], MATCH_UPS.get(style, {}).get(hand or "", MatchUp())
    shifts = {
        "ground": 10 * round((runs * rows + by_kind * _BY_SHIFT_ALONE[book]) / 10),
        "home": at_home * HOME_EDGE[book],
        "match-up": match_up.shift,
    }
    named = {name: shift for name, shift in shifts.items() if shift}
    return Local(named, sum(named.values()), round(runs * tilt) + match_up.tilt, by_kind + match_up.percent)
