"""The shifts and tilts that do not come from the two players: pitch, new ball, phase, tail, tactics and the rest."""

from functools import lru_cache

from msgspec import Struct

from cricket_engine.formats import RatingSet
from cricket_engine.games.stumped.components import Field, Intent, Modifier, ModifierKind
from cricket_engine.games.stumped.kit import PRINTED_NEW_BALL_OVERS, PRINTED_NEW_BALL_SHIFT, PRINTED_PITCH_SHIFTS, Kit

OVERS_A_BALL_LASTS = 80  # in a Test under league rules
SUPER_OVER = 0  # as the number of an innings


class InForce(Struct, frozen=True):
    shifts: dict[str, int]  # by name; shared between balls, so never changed
    shift: int
    settling: list[tuple[int, int]]  # by balls faced, the last for a set batter: his own shift, and the whole tilt


class Modifiers:
    """Those that a match's options switch on. Matches with the same options share one, and its sums."""

    def __init__(self, kit: Kit, book: RatingSet, printed: bool, new_ball: bool, realism: bool, tactics: bool) -> None:
        self._kit, self._book, self._printed = kit, book, printed
        self._new_ball, self._realism, self._tactics = new_ball, realism, tactics
        stages = [row.at for row in self._table("tail")]
        self.stage_of_tail = [max((at for at in stages if at <= down), default=0) for down in range(11)]  # fewer sums
        self.in_force = lru_cache(maxsize=8192)(self._add_up)

    def _add_up(
        self, pitch: int | None, innings: int, age: int, gone: int, down: int, intent: Intent, field: Field
    ) -> InForce:
        """`age` is the ball's, in overs; `gone` is the percentage of the innings; `down` is the wickets."""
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
        settling: list[tuple[int, int]] = []
        for stage in self._table("settling") if self._realism and innings != SUPER_OVER else ():
            settling += [(stage.shift, round(tilt + stage.tilt))] * (stage.at - len(settling))
        return InForce(shifts, sum(shifts.values()), [*settling, (0, round(tilt))])

    def _table(self, kind: ModifierKind) -> list[Modifier]:
        book = self._book
        if self._printed and kind == "pitch":
            return [Modifier(book, kind, entry, shift, 0) for entry, shift in enumerate(PRINTED_PITCH_SHIFTS)]
        if self._printed and kind == "new ball":
            return [Modifier(book, kind, PRINTED_NEW_BALL_OVERS, PRINTED_NEW_BALL_SHIFT, 0)]
        return self._kit.modifiers(book, kind)


shared_modifiers = lru_cache(maxsize=32)(Modifiers)
