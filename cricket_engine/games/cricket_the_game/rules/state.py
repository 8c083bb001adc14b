"""What changes in a match. Only the dice and the bowler's pick are secret; the rest lies on the table."""

from typing import Literal

import msgspec
from msgspec import Struct

from cricket_engine.games.cricket_the_game.rules.board import SECTORS, Field, Sector
from cricket_engine.games.cricket_the_game.rules.components import DELIVERIES, Delivery, Pitch, Stance
from cricket_engine.games.cricket_the_game.rules.rolls import Roll
from cricket_engine.play.crease import Crease
from cricket_engine.play.game import State
from cricket_engine.play.randomness import Dice
from cricket_engine.scoring.entries import Replacement, ScoreEntry, Wicket
from cricket_engine.structs import often_changed

Phase = Literal[
    "eleven", "toss", "batter", "bowler", "field", "delivery", "stroke", "express",
    "gamble", "skill", "run", "review", "finished",
]  # fmt: skip
Contact = Literal["", "strike", "block", "miss", "bad-miss", "wide"]


class Attempt(Struct, gc=False):
    """A roll from the ladder, and how it fell."""

    purpose: str
    roll: Roll
    face: int

    @property
    def made(self) -> bool:
        return self.face >= self.roll.need


class Reroll(Struct, gc=False):
    skill: str
    was: int


@often_changed
class Ball(Struct, omit_defaults=True, gc=False):
    """One ball, from the moment that the delivery is shown. A die is 0 until it is rolled."""

    batter: str
    bowler: str
    delivery: Delivery
    stroke: Sector
    stance: Stance
    field: Field
    sticky: str
    confidence: int
    protected: bool  # a free hit or a no-ball, from which only a run-out dismisses
    edge: int  # 1 if a close call goes to the batter, -1 if to the bowler
    meter_was: int
    meter: int = 0
    card: str = ""
    gamble: str = ""
    effects: dict[str, int] = {}  # of the Over Deck card
    sides: int = 6  # of the bowler's die
    bowler_bonus: int = 0
    batter_bonus: int = 0
    bowler_die: int = 0
    batter_die: int = 0
    distance_die: int = 0
    bounce_die: int = 0
    contact: Contact = ""
    landed: int = 0  # zones, with 5 for over the rope
    stopped: int = 0
    attempts: list[Attempt] = []
    rerolls: list[Reroll] = []
    declined: list[str] = []  # skill cards
    runs: int = 0  # off the bat, or else byes or further wides
    boundary: int = 0
    ran_extra: bool = False
    dismissal: str = ""
    fielder: str = ""
    style: str = ""  # the bowler's
    entry: ScoreEntry | None = None  # once the ball is dead


@often_changed
class Habits(Struct, gc=False):
    """How the guess has gone in this innings."""

    balls: int = 0
    read: int = 0
    trapped: int = 0
    deliveries: dict[Delivery, int] = msgspec.field(default_factory=lambda: dict.fromkeys(DELIVERIES, 0))
    sectors: dict[Sector, int] = msgspec.field(default_factory=lambda: dict.fromkeys(SECTORS, 0))


@often_changed
class PublicState(Struct, gc=False):
    """All that both players can see."""

    phase: Phase
    seat: int  # who decides
    pitch: Pitch
    elevens: list[list[str]]  # in batting order
    batting: int = 0
    bowled: dict[str, int] = {}  # overs begun, by everyone who can bowl
    bowling_table: str = ""  # "pace" or "spin", where a scenario settles it
    field: Field = ()
    fields_set: dict[str, Field] = {}  # the latest in this innings, by style
    meter: int = 0
    close_calls: list[int] = msgspec.field(default_factory=lambda: [0, 0])  # won by stars, by seat
    confidence: dict[str, int] = {}
    skills: list[str] = []  # both sides' Skill Play cards, since no card is in both hands
    skill: str = ""  # the one on offer
    reviews: list[int] = []  # the seats that hold a DRS card
    sticky: str = ""
    stickies_used: list[str] = []
    express: bool = False
    express_asked: list[int] = []  # in this over
    ball: Ball | None = None  # in play, or else the last one
    recent: list[tuple[Delivery, Sector, Stance]] = []  # the innings' latest picks
    habits: Habits = msgspec.field(default_factory=Habits)
    retirements: list[Wicket] = []  # these two wait for the next entry
    replacements: list[Replacement] = []


@often_changed
class GameState(State):
    table: PublicState
    dice: Dice
    deck: list[str] = []  # the Over Deck cards not yet turned; each is drawn at random, so their order is no secret
    picked: Delivery | None = None


class View(Struct, gc=False):
    seat: int | None
    table: PublicState
    crease: Crease
    picked: Delivery | None  # the delivery in the slot, for a seat that may see it
    runs: int = 0
    wickets: int = 0
    wickets_left: int = 0
    balls_left: int | None = None
    target: int | None = None
    super_over: bool = False
