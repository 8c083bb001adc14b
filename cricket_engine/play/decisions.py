"""The two shapes of question that a game can ask: choose one, or select some."""

from collections.abc import Collection, Sequence
from itertools import filterfalse

from msgspec import Struct

from cricket_engine.errors import IllegalMoveError, MalformedMoveError
from cricket_engine.play.randomness import Dice

Move = str | list[str]


class Choose(Struct, tag_field="shape", tag="choose", gc=False):
    """The move is one of `options`."""

    seat: int
    kind: str
    options: Sequence[str]
    default: str

    def check(self, move: object) -> Move:
        if not isinstance(move, str):
            raise MalformedMoveError(f"This move must be one of the options, as text, such as {self.default!r}.")
        if move not in self.options:
            raise IllegalMoveError(f"{move[:60]!r} is not one of the options.")
        return move

    def sample(self, dice: Dice) -> Move:
        return dice.choice(self.options)


class Quota(Struct, gc=False):
    """Between `least` and `most` of a selection must come from `members`."""

    label: str  # a plural, such as "spin bowlers"
    members: Sequence[str]
    least: int
    most: int


class Select(Struct, tag_field="shape", tag="select", gc=False):
    """The move is a list of `least` to `most` different options that meets every quota."""

    seat: int
    kind: str
    options: Sequence[str]
    default: list[str]
    least: int
    most: int
    ordered: bool = False
    quotas: Sequence[Quota] = ()

    def check(self, move: object) -> Move:
        if not isinstance(move, list) or not _all_text(move):
            raise MalformedMoveError("This move must be a list of options, each as text.")
        picked = set(move)
        offered = [option for option in self.options if option in picked]
        if fault := self._fault(move, picked, offered):
            raise IllegalMoveError(fault)
        # An unordered selection means the same however it was listed.
        return list(move) if self.ordered else offered

    def allows(self, move: list[str]) -> bool:
        picked = set(move)
        return not self._fault(move, picked, picked.intersection(self.options))

    def sample(self, dice: Dice) -> Move:
        size = self.least + dice.below(self.most - self.least + 1)
        return self.nearest(dice.shuffled(self.options)[:size])

    def nearest(self, wanted: Sequence[str]) -> list[str]:
        """`wanted` if it is legal; otherwise the default, with as many of them swapped in as the quotas allow."""
        wanted = [option for option in dict.fromkeys(wanted) if option in self.options]
        if self.allows(wanted):
            return wanted
        move = list(self.default)
        for option in wanted:
            if option not in move:
                places = (place for place in reversed(range(len(move))) if move[place] not in wanted)
                swaps = ([*move[:place], option, *move[place + 1 :]] for place in places)
                move = next(filter(self.allows, swaps), move)
        return [option for option in wanted if option in move] + [option for option in move if option not in wanted]

    def _fault(self, move: list[str], picked: set[str], offered: Collection[str]) -> str:
        """The first, if there is one. `offered` are those of the `picked` that are options."""
        if not self.least <= len(move) <= self.most:
            return f"Pick {_span(self.least, self.most)}, not {len(move)}."
        if len(picked) < len(move):
            return "Each option can be picked only once."
        if len(offered) < len(picked):
            unknown = next(filterfalse(offered.__contains__, move))
            return f"{unknown[:60]!r} is not one of the options."
        for quota in self.quotas:
            count = len(picked.intersection(quota.members))
            if not quota.least <= count <= quota.most:
                return f"{quota.label.capitalize()}: pick {_span(quota.least, quota.most)}, not {count}."
        return ""


Decision = Choose | Select


class Prompt(Struct):
    """A decision in words. It is built only when a person or a client will read it."""

    text: str
    labels: dict[str, str]  # for every option
    details: dict[str, str] = {}  # for any option: what it would do
    unavailable: dict[str, str] = {}  # for moves that are not options: why not


def _all_text(items: list[object]) -> bool:
    for item in items:  # noqa: SIM110 - a loop is three times as quick as `all`
        if not isinstance(item, str):
            return False
    return True


def _span(least: int, most: int) -> str:
    if least == most:
        return f"exactly {least}"
    return f"{least} to {most}" if least else f"at most {most}"
