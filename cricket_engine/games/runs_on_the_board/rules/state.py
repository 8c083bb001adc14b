"""All that changes in a match. Whatever a view shares with the state is immutable."""

from typing import Literal

from msgspec import Struct

from cricket_engine.games.runs_on_the_board.rules.components import Components
from cricket_engine.games.runs_on_the_board.rules.squad import Squad
from cricket_engine.play.favours import Favour
from cricket_engine.play.game import State
from cricket_engine.play.randomness import Dice
from cricket_engine.structs import often_changed

Phase = Literal[
    "eleven", "toss", "bowler", "bowling-discard", "field", "batting-discard", "delivery", "stroke", "move-fielder"
]
Step = tuple[str, str, int]  # one link in a ball's story: what was tried, what came of it, and the die (0 for none)


class Rules(Struct, frozen=True):
    """What a setup comes to."""

    components: Components
    squads: tuple[Squad, Squad]
    advanced: bool
    solo: bool
    ratings: bool
    lent_stars: tuple[Favour, ...] = ()
    quota: bool = False
    on_show: bool = True  # if not, nobody can run out of time, so no thought goes into the default stroke

    def stars_lent(self, batting: int, over: int, bowler: str) -> int:
        """To the batters, against a bowler of this kind; below 0, to the bowler."""
        return sum(star.to_batters[batting] for star in self.lent_stars if star.counts(over, bowler))


@often_changed
class Cards(Struct, gc=False):
    """The batting or the bowling side's cards. The top of a stack is its first card."""

    stack: list[str] = []
    bonus_stack: list[str] = []
    hand: tuple[str, ...] = ()
    bonus: tuple[str, ...] = ()

    def draw(self, main: int, bonus: int, place: dict[str, int]) -> None:
        self.hand = _drawn_into(self.hand, self.stack, main, place)
        self.bonus = _drawn_into(self.bonus, self.bonus_stack, bonus, place)

    def take(self, card: str) -> None:
        hand = [*self.hand]
        hand.remove(card)
        self.hand = tuple(hand)

    def discard(self, card: str) -> None:
        if card in self.bonus:
            place = self.bonus.index(card)
            self.bonus = self.bonus[:place] + self.bonus[place + 1 :]
            self.bonus_stack.append(card)
        else:
            self.take(card)
            self.stack.append(card)

    def discard_all(self) -> None:
        self.stack += self.hand
        self.bonus_stack += self.bonus
        self.hand = self.bonus = ()


def _drawn_into(held: tuple[str, ...], stack: list[str], count: int, place: dict[str, int]) -> tuple[str, ...]:
    cards = stack[:count]
    del stack[:count]
    cards += held
    if len(cards) > 1:
        cards.sort(key=place.__getitem__)
    return tuple(cards)


class Ball(Struct, gc=False):
    """A ball as everyone saw it, kept so that the table can replay it."""

    innings: int  # with `entry`, its place in the record
    entry: int
    over: int  # from 0
    symbol: str  # the scorebook's
    call: str  # such as "FOUR" or "OUT, lbw"
    delivery: str
    stroke: str
    field: tuple[str, ...]
    steps: tuple[Step, ...]
    line: int | None  # None if it beat the bat
    in_air: bool
    fielder: int | None  # the place in `field` of whoever reached it
    batter: str = ""  # older saves lack it


@often_changed
class TableState(State):
    dice: Dice
    batting: Cards
    bowling: Cards
    phase: Phase = "eleven"
    batting_side: int = 0
    toss_winner: int = 0
    elevens: list[list[str]] = []  # in batting order
    umpire: list[str] = []
    field: tuple[str, ...] = ()  # it stands until the next is set
    delivery: str = ""  # on the table
    stroke: str = ""  # on the table, while a fielder is moved
    this_over: tuple[Ball, ...] = ()
    last_over: tuple[Ball, ...] = ()
