"""The state of a match: a table that all can see, and the hands, decks and dice that they cannot."""

from typing import Literal

from msgspec import Struct

from cricket_engine.games.cricket_the_card_game.rules.components import OVERS
from cricket_engine.games.cricket_the_card_game.rules.over import Over
from cricket_engine.games.cricket_the_card_game.rules.players import PlayerCard
from cricket_engine.play.crease import Crease
from cricket_engine.play.game import State
from cricket_engine.play.randomness import Dice
from cricket_engine.scoring.tally import Tally
from cricket_engine.structs import often_changed

Phase = Literal[
    "eleven", "keeper", "call", "stadium", "toss", "captain", "boost", "batter", "bowler", "bowl", "counter", "bat"
]
Threat = Literal["bowled", "caught", "lbw", "stumped", "run out"]


class Camp(Struct):
    """One side's half of the table."""

    eleven: list[str] = []
    cards: dict[str, PlayerCard] = {}
    captain: str = ""
    captain_stat: str = ""  # "bt" or "bl"
    hero: str = ""
    fired_up: str = ""
    marked: list[str] = []  # fielders used in this innings
    bowled: dict[str, int] = {}  # overs begun in this innings, for all but the keeper
    discards: list[str] = []

    def fresh_bowlers(self) -> dict[str, int]:
        return {player: 0 for player in self.eleven if not self.cards[player].keeper}


class Appeal(Struct):
    """A dismissal that the batting side may yet overturn."""

    batter: str
    kind: Threat
    bl: int = 0  # what the bowler brought against his bt
    fielder: str = ""


class Roll(Struct):
    die: int  # 0 for the main die, else the challenge die's number
    face: str  # a number, a coin, "bat" or "ball"
    purpose: str
    count: int  # rolls so far in the match


@often_changed
class SharedTable(Struct, gc=False):
    camps: tuple[Camp, Camp]
    over: Over
    phase: Phase = "eleven"
    seat: int = 0  # who decides
    toss_winner: int | None = None
    stadium: str = ""  # whom it favours
    stadium_name: str = ""
    overs: int = OVERS  # a side
    innings: int = 0  # begun so far
    batting: int = 0
    super_over: bool = False
    last_over: Over | None = None
    appeal: Appeal | None = None
    roll: Roll | None = None


class CardState(State):
    table: SharedTable
    hands: list[list[str]]
    decks: list[list[str]]  # drawn from the end
    dice: Dice
    flair: Dice  # for commentary and shot directions, which decide nothing


class View(Struct, gc=False):
    seat: int | None
    table: SharedTable
    crease: Crease
    hand: list[str]  # empty for a spectator
    hand_sizes: tuple[int, int]
    deck_sizes: tuple[int, int]
    tally: Tally | None  # of the innings in play
    target: int | None
    finished: bool
    winner: int | None
