"""What the field does to a hit. The rules, the bots and the hints all ask here."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct

from cricket_engine.games.runs_on_the_board.rules.board import AWAY, NEXT_LINE, ON_LINE, Cover
from cricket_engine.games.runs_on_the_board.rules.components import Delivery, Numbers, Stroke
from cricket_engine.games.runs_on_the_board.rules.squad import Kind

FOUR, SIX = 4, 6


class Hit(Struct, frozen=True, cache_hash=True):
    runs: int  # if it finds a gap
    in_air: bool = False
    sets_off: bool = False  # the batters start a run, so a close fielder may throw down the stumps
    loose: bool = False


class Fielded(Struct, frozen=True, gc=False):
    how: Literal["gap", "cut-off", "stopped", "caught"]
    runs: int
    deep: bool = False  # whether it is a deep fielder who reaches it
    run_out_chance: bool = False
    just_wide: bool = False  # in the air, one line from being caught


def forces_snick(bowler: Kind, delivery: Delivery) -> bool:
    """Whether a stroke in the wrong colour is a snick without a throw."""
    return bowler == "fast" and delivery.colour != "red"


def forces_air(bowler: Kind, delivery: Delivery) -> bool:
    return bowler == "spin" and delivery.colour == "red"


@lru_cache(maxsize=4096)
def hit_of(stroke: Stroke, delivery: Delivery, bowler: Kind, numbers: Numbers) -> Hit:
    """A stroke that meets the ball: in the wrong colour, a mishit."""
    timed = stroke.colour == delivery.colour
    runs = stroke.runs if timed else min(stroke.runs, numbers.mishit_runs)
    in_air = stroke.note == "air" or forces_air(bowler, delivery)
    return Hit(runs, in_air, stroke.note != "defensive" and 0 < runs < FOUR, timed and delivery.loose)


@lru_cache(maxsize=4096)
def field_hit(hit: Hit, cover: Cover, numbers: Numbers) -> Fielded:
    close, deep = cover
    lofted = hit.in_air and hit.runs >= FOUR
    catcher = (deep if lofted else close) if hit.in_air else AWAY
    if catcher == ON_LINE:
        return Fielded("caught", 0, deep=lofted)
    if close == ON_LINE and not lofted:
        return Fielded("stopped", 0, run_out_chance=hit.sets_off)
    just_wide = catcher == NEXT_LINE
    reaches_across = not hit.loose and hit.runs < SIX
    runs = hit.runs
    fielded = Fielded("gap", runs, lofted, just_wide=just_wide)
    if deep == ON_LINE and numbers.deep_on_line <= runs:
        runs = numbers.deep_on_line
        fielded = Fielded("stopped", runs, deep=True, just_wide=just_wide)
    if close == NEXT_LINE and reaches_across and not lofted and numbers.close_next_line < runs:
        runs = numbers.close_next_line
        fielded = Fielded("cut-off", runs, just_wide=just_wide)
    if deep == NEXT_LINE and reaches_across and numbers.deep_next_line < runs:
        fielded = Fielded("cut-off", numbers.deep_next_line, deep=True, just_wide=just_wide)
    return fielded
