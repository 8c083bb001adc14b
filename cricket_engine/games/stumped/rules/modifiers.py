"""The shifts and tilts that do not come from the two players: pitch, new ball, phase, tail, tactics and the rest."""

from functools import lru_cache

from msgspec import Struct

from cricket_engine.formats import MOST_OVERS, RatingSet
from cricket_engine.games.stumped.rules.box.components import Field, Intent, Modifier, ModifierKind
from cricket_engine.games.stumped.rules.kit import (
    PRINTED_NEW_BALL_OVERS,
    PRINTED_NEW_BALL_SHIFT,
    PRINTED_PITCH_SHIFTS,
    Kit,
)

OVERS_A_BALL_LASTS = 80  # in a Test under league rules
USUAL_OVERS: dict[RatingSet, int] = {"t20": 20, "odi": 50}  # a shorter innings is played as the end of such a one
SUPER_OVER = 0  # as the number of an innings


Settling = tuple[int, int]  # a new batter's own shift, and the whole tilt


class InForce(Struct, frozen=True, gc=False):
    shifts: dict[str, int]  # by name; shared between balls, so never changed
    shift: int
    settled: Settling
    settling: tuple[Settling, ...]  # by balls faced, until the batter is settled

    def after_facing(self, balls: int) -> Settling:
        return self.settling[balls] if balls < len(self.settling) else self.settled


class Modifiers:
    """Those that a match's options switch on. Matches with the same options share one, and its sums."""

    def __init__(self, kit: Kit, book: RatingSet, printed: bool, new_ball: bool, realism: bool, tactics: bool) -> None:
        self._kit, self._book, self._printed = kit, book, printed
        self._new_ball, self._realism, self._tactics = new_ball, realism, tactics
        # Values that lead to the same rows are made alike, so that there are few sums to keep.
        self._ages = self._stages("new ball", MOST_OVERS)
        self._phases, self._tails = self._stages("phase", 100), self._stages("tail", 10)
        self._sums: dict[tuple[object, ...], InForce] = {}

    def in_force(
        self, pitch: int | None, innings: int, age: int, gone: int, down: int, intent: Intent, field: Field
    ) -> InForce:
        """`age` is the ball's, in overs; `gone` is the percentage of the innings; `down` is the wickets."""
        key = pitch, innings, self._ages[age], self._phases[gone], self._tails[down], intent, field
        return self._sums.get(key) or self._sums.setdefault(key, self._add_up(*key))

    def _stages(self, kind: ModifierKind, most: int) -> list[int]:
        steps = [row.at for row in self._table(kind)]
        return [max((at for at in steps if at <= value), default=0) for value in range(most + 1)]

    def _add_up(
        self, pitch: int | None, innings: int, age: int, gone: int, down: int, intent: Intent, field: Field
    ) -> InForce:
        found = [row for row in self._table("pitch") if row.at == pitch]
        if self._new_ball and innings != SUPER_OVER:
            found += [row for row in self._table("new ball") if age < row.at][:1]
        if self._realism:
            found += [row for row in self._table("phase") if row.at <= gone or innings == SUPER_OVER][-1:]
            found += [row for row in self._table("innings") if row.at == max(innings, 1)]
            found += [row for row in self._table("tail") if row.at <= down][-1:]
        shifts: dict[str, int] = {row.kind: row.shift for row in found}
        tilt = sum(row.tilt for row in found)
        if self._tactics:
            tactic = self._kit.tactics[intent, field]
            shifts["tactics"], tilt = tactic.shift, tilt + tactic.tilt
        stages = self._table("settling") if self._realism and innings != SUPER_OVER else []
        settling: list[Settling] = []
        for stage in stages:
            settling += [(stage.shift, round(tilt + stage.tilt))] * (stage.at - len(settling))
        return InForce(shifts, sum(shifts.values()), (0, round(tilt)), tuple(settling))

    def _table(self, kind: ModifierKind) -> list[Modifier]:
        book = self._book
        if self._printed and kind == "pitch":
            return [Modifier(book, kind, entry, shift, 0) for entry, shift in enumerate(PRINTED_PITCH_SHIFTS)]
        if self._printed and kind == "new ball":
            return [Modifier(book, kind, PRINTED_NEW_BALL_OVERS, PRINTED_NEW_BALL_SHIFT, 0)]
        return self._kit.modifiers(book, kind)


shared_modifiers = lru_cache(maxsize=32)(Modifiers)
