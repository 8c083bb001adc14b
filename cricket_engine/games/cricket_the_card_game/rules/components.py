"""The cards, dice and stadiums, as tables that a pack may replace."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from cricket_engine.play.components import read_tables, unplayable

KEY = "cricket-the-card-game"
OVERS = 20

Deck = Literal["batting", "bowling"]
Hand = Literal["left", "right"]
Style = Literal["pace", "spin"]
Favours = Literal["pace", "spin", "left", "right", "run-rate"]
Small = Annotated[int, Meta(ge=0, le=36)]
OverNumber = Annotated[int, Meta(ge=0, le=OVERS)]
Name = Annotated[str, Meta(min_length=1, max_length=40)]
Bt = Annotated[int, Meta(ge=1, le=9)]
Bl = Annotated[int, Meta(ge=1, le=4)]  # there are only four challenge dice
Rr = Annotated[int, Meta(ge=0, le=18)]

TITLES = {
    "runs": "{}",
    "times-two": "Times Two",
    "drop-catch": "Drop Catch",
    "cancel-call": "Cancel Call",
    "no-ball": "No Ball",
    "fired-up": "Fired Up",
    "hero": "Hero",
    "umpire": "Umpire +{}",
    "stumped": "Stumped +{}",
    "bowl-again": "Bowl Again",
    "concede": "Concede {}",
    "maiden": "Maiden",
    "run-out-striker": "Run Out (striker)",
    "run-out-non-striker": "Run Out (non-striker)",
    "tight-line": "Tight Line −{}",
    "restrict": "Restrict −{}",
    "challenge-dice": "Challenge Dice",
}
COUNTERS = frozenset({"drop-catch", "cancel-call", "no-ball"})
ANSWERS = COUNTERS | {"hero"}  # the only kinds that can save a wicket
MINUS_CARDS = frozenset({"tight-line", "restrict"})
_BATTING_ONLY = COUNTERS | {"runs", "times-two", "fired-up"}
KINDS = {"batting": _BATTING_ONLY | {"hero"}, "bowling": TITLES.keys() - _BATTING_ONLY}


_NO_BOOSTS: dict[str, int] = dict.fromkeys(("", *get_args(Favours)), 0)


class Row(Struct, frozen=True, forbid_unknown_fields=True):
    """A misspelt column is an error, not a default."""


class Limits(Row, frozen=True):
    opening_hand: Annotated[int, Meta(ge=1, le=20)]
    powerplay_overs: OverNumber
    powerplay_fielders: Small
    last_maiden_over: OverNumber
    most_runs_in_an_over: Annotated[int, Meta(ge=1, le=200)]
    overs_per_bowler: Annotated[int, Meta(ge=3, le=OVERS)]
    captain_boost: Small
    hero_most_bt: Small
    hero_most_bl: Small
    rating_points_per_run: Annotated[int, Meta(ge=1, le=100)]
    most_rating_edge: Annotated[int, Meta(ge=0, le=3)]


class DeckCard(Row, frozen=True, dict=True):
    deck: Deck
    kind: str
    value: Small
    copies: Small
    needs: Small = 0  # for a run out: the lowest roll of the main die that succeeds
    after_powerplay: bool = False

    @cached_property
    def id(self) -> str:
        return f"{self.kind}-{self.value}" if self.value else self.kind

    @cached_property
    def title(self) -> str:
        return TITLES[self.kind].format(self.value)


class Face(Row, frozen=True):
    number: Small
    coin: Literal["heads", "tails"]


class ChallengeDie(Row, frozen=True):
    faces: Annotated[int, Meta(ge=2, le=100)]
    ball_faces: Small
    card_value: Small  # the minus card for which the bowling side rolls it

    @property
    def risk(self) -> float:
        return self.ball_faces / self.faces


class Stadium(Row, frozen=True):
    favours: Favours
    name: Name
    boost: Small
    others: Small = 0  # for the other hand, or the other kind of bowler


class Ground(Row, frozen=True):
    """One team's own name for a stadium."""

    team: Name
    favours: Favours
    name: Name


class BattingSlot(Row, frozen=True):
    bt: Bt
    rr: Rr
    par: int  # the batting rating that is usual at this rank
    bats: Hand  # if the chart does not say


class BowlingSlot(Row, frozen=True):
    bl: Bl
    bowls: Style


class Ability(Row, frozen=True):
    key: Name
    name: Name
    stat: Literal["bt", "bl", "rr", "economy"]
    boost: Small
    first_over: OverNumber
    last_over: OverNumber


class Crown(Row, frozen=True):
    name: Literal["bronze", "silver", "gold"]
    runs: Annotated[int, Meta(ge=1)]


class Tables(Row, frozen=True):
    version: int
    limits: tuple[Limits]
    cards: Annotated[tuple[DeckCard, ...], Meta(max_length=100)]
    main_die: Annotated[tuple[Face, ...], Meta(min_length=2, max_length=20)]
    challenge_dice: tuple[ChallengeDie, ChallengeDie, ChallengeDie, ChallengeDie]
    stadiums: Annotated[tuple[Stadium, ...], Meta(min_length=2)]
    batting_slots: Annotated[tuple[BattingSlot, ...], Meta(min_length=11, max_length=11)]
    bowling_slots: Annotated[tuple[BowlingSlot, ...], Meta(min_length=10, max_length=10)]
    grounds: tuple[Ground, ...] = ()
    abilities: tuple[Ability, ...] = ()
    crowns: tuple[Crown, ...] = ()


def _boosts(stadium: Stadium) -> dict[str, int]:
    alike = next(kind for kind in (("pace", "spin"), ("left", "right"), ("run-rate",)) if stadium.favours in kind)
    return _NO_BOOSTS | dict.fromkeys(alike, stadium.others) | {stadium.favours: stadium.boost}


class Components:
    """The tables, indexed for play."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.limits = tables.limits[0]
        self.cards = {card.id: card for card in tables.cards}
        self.kinds = {card.id: card.kind for card in tables.cards}
        self.answers = frozenset(card.id for card in tables.cards if card.kind in ANSWERS)
        self.rank = {id_: place for place, id_ in enumerate(self.cards)}
        self.decks = {
            deck: [card.id for card in tables.cards if card.deck == deck for _ in range(card.copies)] for deck in KINDS
        }
        self.stadiums: dict[str, Stadium] = {stadium.favours: stadium for stadium in tables.stadiums}
        # By stadium, and then by what it might favour.
        self.boosts = {"": _NO_BOOSTS} | {key: _boosts(stadium) for key, stadium in self.stadiums.items()}
        self.abilities = {ability.key: ability for ability in tables.abilities}
        self.die_for_card = {die.card_value: number for number, die in enumerate(tables.challenge_dice, 1)}

    def stadium_name(self, team: str, favours: str) -> str:
        own = (ground.name for ground in self.tables.grounds if (ground.team, ground.favours) == (team, favours))
        return next(own, self.stadiums[favours].name)

    def risk(self, die: int) -> float:
        return self.tables.challenge_dice[die - 1].risk

    def run_out_chance(self, card: DeckCard) -> float:
        faces = self.tables.main_die
        return sum(face.number >= card.needs for face in faces) / len(faces)


@lru_cache(maxsize=16)
def read_components(text: str) -> Components:
    parts = Components(read_tables(text, Tables, "Cricket the Card Game"))
    for fault in _faults(parts):
        raise unplayable("Cricket the Card Game", fault)
    return parts


def _faults(parts: Components) -> Iterator[str]:
    tables = parts.tables
    for card in tables.cards:
        if card.kind not in KINDS[card.deck]:
            yield f"the {card.deck} deck cannot hold {card.kind!r}. It takes {', '.join(sorted(KINDS[card.deck]))}."
        if card.kind in MINUS_CARDS and card.value not in parts.die_for_card:
            yield f"no challenge die has the card_value of {card.id}."
        if card.after_powerplay != parts.cards[card.id].after_powerplay:
            yield f"the rows of {card.id} differ in after_powerplay, and one id has one rule."
    drawn = parts.limits.opening_hand + OVERS - 1
    for deck, cards in parts.decks.items():
        if len(cards) < drawn:
            yield f"the {deck} deck has {len(cards)} cards, and an innings draws {drawn}."
    if any(die.ball_faces > die.faces for die in tables.challenge_dice):
        yield "a challenge die has more ball_faces than faces."
    yield from _repeats("card", [f"{card.id} ({card.deck})" for card in tables.cards])
    yield from _repeats("stadium", [stadium.favours for stadium in tables.stadiums])
    yield from _repeats("ability", [ability.key for ability in tables.abilities])


def _repeats(noun: str, names: Sequence[str]) -> Iterator[str]:
    return (f"the {noun} {name} is listed twice." for name in names if names.count(name) > 1)
