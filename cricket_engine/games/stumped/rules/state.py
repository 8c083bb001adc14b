"""All that changes in a match. Only the order of the deck and the dice are secret."""

from typing import Literal

from msgspec import Struct

from cricket_engine.games.stumped.rules.box.components import DECK_SIZE, Field, Intent
from cricket_engine.play.decisions import Decision
from cricket_engine.play.events import EVERYONE, Event, Log
from cricket_engine.play.game import State
from cricket_engine.play.randomness import Dice
from cricket_engine.scoring.entries import Replacement
from cricket_engine.structs import often_changed

FOR_THE_MATCH = 1_000_000  # on the clock, for an injury that does not mend

Step = Literal[
    "eleven", "keeper", "fielders", "substitutes", "pitch", "coin", "toss", "innings",
    "follow_on", "replace", "catcher", "event", "rain", "injury",
]  # fmt: skip
Stands = Literal["", "ball", "over"]


class Lineup(Struct, gc=False):
    eleven: list[str] = []  # in batting order
    keeper: str = ""
    fielders: list[str] = []  # one for each of POSTS, then the one who takes over the bowler's
    substitutes: list[str] = []  # who may still come on as the impact player
    hurt: dict[str, int] = {}  # when, on the clock, each is fit again
    today: dict[str, int] = {}  # overs bowled


class Reading(Struct, gc=False):
    """How one ball was read from the cards: `drawn` + `rating` + `settling` + each of `shifts` leads to `row`."""

    cards: list[int]  # places in the kit's deck, from 0; none when they were drawn on a real table
    top: str  # the first card's top entry
    drawn: int
    rating: int  # what that entry is worth
    shifts: dict[str, int]  # the pitch, the new ball and the like, by name
    settling: int
    tilt: int  # which book
    row: int
    text: str

    @property
    def total(self) -> int:
        """It differs from `row` when it falls off either end of the book."""
        return self.drawn + self.rating + self.settling + sum(self.shifts.values())


@often_changed
class StumpedState(State):
    dice: Dice
    lineups: tuple[Lineup, Lineup]
    steps: list[tuple[Step, int]]  # each with its seat: what must be settled before the next ball
    asked: Decision | None = None
    deck: list[int] = []  # the cards still to be drawn
    pitch: int | None = None
    clock: int = 0  # overs of the match that are gone, bowled or lost
    overs_today: int = 0  # bowled
    bowled: dict[str, int] = {}  # overs begun in this innings
    spells: dict[str, tuple[int, int]] = {}  # each bowler's latest over, and the length of the spell that it was in
    resting: list[str] = []  # bowled some of the last over
    this_over: list[str] = []  # have bowled some of this one
    intent: Intent = "steady"
    field: Field = "balanced"
    intent_stands: Stands = ""
    field_stands: Stands = ""
    readings: list[Reading] = []  # of the latest over in which a ball was bowled
    involved: dict[str, str] = {}  # the batter, bowler and fielder of a ball that called for an event
    incoming: str = ""  # an impact player, until it is said whom he replaces
    replacements: list[Replacement] = []  # to be noted on the next ball
    shower: int = 0  # overs that the present rain has cost
    overs_lost: int = 0
    par: int | None = None  # in a chase that rain could end
    resources: list[int] = []  # each side's, in tenths of a percent, once rain has cut a limited-overs match

    def draw(self, count: int) -> list[int]:
        if len(self.deck) < count:
            self.reshuffle()
        cards, self.deck[:count] = self.deck[:count], []
        return cards

    def reshuffle(self) -> None:
        """When the deck is about to run out: its last cards are drawn first, and then all of them anew."""
        self.deck += self.dice.permutation(DECK_SIZE)

    def fit(self, side: int, players: list[str]) -> list[str]:
        hurt = self.lineups[side].hurt
        return [player for player in players if hurt.get(player, 0) <= self.clock] if hurt else players


def tell(log: Log, kind: str, text: str, **data: object) -> None:
    if log is not None:
        log.append(Event(EVERYONE, kind, text, data))
