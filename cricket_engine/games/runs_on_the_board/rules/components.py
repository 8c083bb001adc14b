"""The cards and numbers of our standard game, read from JSON and checked."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from cricket_engine.games.runs_on_the_board.rules.board import FIELDERS, KEEPER_SPOTS, SPOTS, Sector, in_board_order
from cricket_engine.play.components import read_tables, unplayable

Colour = Literal["red", "yellow", "blue"]
COLOURS: tuple[Colour, ...] = get_args(Colour)
Face = Literal["bowled", "appeal", "snick", "miss", "mishit", "wide", "no-ball"]
BattingBonus = Literal["reprieve", "dropped-catch", "review", "overthrow", "stolen-single"]
BowlingBonus = Literal["blinder", "direct-hit", "second-appeal", "moved-fielder", "diving-stop"]

Id = Annotated[str, Meta(pattern=r"^[a-z0-9][a-z0-9-]{0,39}\Z")]
Name = Annotated[str, Meta(min_length=1, max_length=60)]
Count = Annotated[int, Meta(ge=0, le=100)]
Faces = Annotated[int, Meta(ge=0, le=6)]  # how many faces of the die
RunsRun = Annotated[int, Meta(ge=0, le=3)]

_FEWEST_MAIN_CARDS, _FEWEST_BONUS_CARDS, _MOST_ROWS = 7, 2, 200
_MOST_EXTRAS_ON_A_DIE = 3  # so that every over ends
_THREAT = {"bowled": 4, "appeal": 2, "snick": 1, "wide": -1, "no-ball": -1}


class _Row(Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True):
    pass


class CardRow(_Row, frozen=True):
    id: Id
    name: Name
    count: Count


class Delivery(CardRow, frozen=True):
    """`die_1` to `die_6` say what comes of a stroke in the wrong colour."""

    colour: Colour
    loose: bool  # a right-colour stroke beats the fielders on the next lines
    die_1: Face
    die_2: Face
    die_3: Face
    die_4: Face
    die_5: Face
    die_6: Face

    @property
    def faces(self) -> tuple[Face, ...]:
        return self.die_1, self.die_2, self.die_3, self.die_4, self.die_5, self.die_6


class Stroke(CardRow, frozen=True):
    colour: Colour
    sector: Sector
    runs: Literal[0, 1, 2, 3, 4, 6]
    note: Literal["defensive", "ground", "air"]


class BattingBonusCard(CardRow, frozen=True):
    id: BattingBonus


class BowlingBonusCard(CardRow, frozen=True):
    id: BowlingBonus


class Verdict(CardRow, frozen=True):
    out: bool


class NamedField(_Row, frozen=True):
    name: Name
    spots: str  # ids, with spaces between

    @property
    def spot_ids(self) -> tuple[str, ...]:
        return in_board_order(self.spots.split())


class Star(_Row, frozen=True):
    """A player has one star for each row whose rating he reaches."""

    bat: int
    bowl: int


class Numbers(_Row, frozen=True):
    # The most runs that a ball can be worth, by where the fielder stands.
    close_next_line: RunsRun
    deep_on_line: RunsRun
    deep_next_line: RunsRun
    mishit_runs: RunsRun
    snick_runs: Annotated[int, Meta(ge=0, le=4)]
    slip_catch_faces: Faces
    run_out_faces: Faces
    overthrow_runs: RunsRun
    diving_stop_runs: RunsRun
    most_star_faces: Faces


class Components(Struct, frozen=True, forbid_unknown_fields=True, eq=False, dict=True):
    """Hands are shown in the order of these rows. Bonus cards are listed best first."""

    version: int
    deliveries: list[Delivery]
    strokes: list[Stroke]
    batting_bonuses: list[BattingBonusCard]
    bowling_bonuses: list[BowlingBonusCard]
    verdicts: list[Verdict]
    fields: Annotated[list[NamedField], Meta(min_length=1, max_length=12)]  # an innings starts with the first
    stars: Annotated[list[Star], Meta(max_length=9)]
    numbers: Numbers

    @cached_property
    def rows(self) -> list[CardRow]:
        return [*self.deliveries, *self.strokes, *self.batting_bonuses, *self.bowling_bonuses, *self.verdicts]

    @cached_property
    def names(self) -> dict[str, str]:
        return {card.id: card.name for card in self.rows}

    @cached_property
    def place(self) -> dict[str, int]:
        return {card.id: place for place, card in enumerate(self.rows)}

    @cached_property
    def delivery(self) -> dict[str, Delivery]:
        return {card.id: card for card in self.deliveries}

    @cached_property
    def stroke(self) -> dict[str, Stroke]:
        return {card.id: card for card in self.strokes}

    @cached_property
    def colour(self) -> dict[str, Colour]:
        return {card.id: card.colour for card in self.deliveries} | {card.id: card.colour for card in self.strokes}

    @cached_property
    def answers(self) -> dict[str, frozenset[str]]:
        """For each delivery, the strokes of its colour."""
        return {
            card.id: frozenset(stroke.id for stroke in self.strokes if stroke.colour == card.colour)
            for card in self.deliveries
        }

    @cached_property
    def usual_delivery(self) -> dict[Colour, Delivery]:
        """The commonest of each colour in the stack, a loose one only if there is no other."""
        ranked = sorted((card for card in self.deliveries if card.count), key=lambda card: (not card.loose, card.count))
        return {card.colour: card for card in ranked}

    @cached_property
    def face_value(self) -> dict[str, int]:
        """A main card's rough worth, whatever the field."""
        threats = {
            card.id: sum(_THREAT.get(face, 0) for face in card.faces) - 4 * card.loose for card in self.deliveries
        }
        return threats | {card.id: card.runs for card in self.strokes}

    @cached_property
    def given_out(self) -> frozenset[str]:
        return frozenset(verdict.id for verdict in self.verdicts if verdict.out)


def stack_of(cards: Iterable[CardRow]) -> list[str]:
    stack: list[str] = []
    for card in cards:
        stack += [card.id] * card.count
    return stack


@lru_cache(maxsize=16)
def read_components(text: str) -> Components:
    components = read_tables(text, Components, "Runs on the Board")
    for fault in _faults(components):
        raise unplayable("Runs on the Board", fault)
    return components


def _faults(components: Components) -> Iterator[str]:
    if len(components.rows) > _MOST_ROWS:
        yield f"there are more than {_MOST_ROWS} kinds of card"
    ids = Counter(card.id for card in components.rows)
    yield from (f"two cards have the id {id_!r}" for id_, rows in ids.items() if rows > 1)
    for table, fewest in (
        ("deliveries", _FEWEST_MAIN_CARDS),
        ("strokes", _FEWEST_MAIN_CARDS),
        ("batting_bonuses", _FEWEST_BONUS_CARDS),
        ("bowling_bonuses", _FEWEST_BONUS_CARDS),
    ):
        if len(stack_of(getattr(components, table))) < fewest:
            yield f"{table} needs at least {fewest} cards"
    if {verdict.out for verdict in components.verdicts if verdict.count} != {True, False}:
        yield "verdicts needs both an out and a not out"
    for delivery in components.deliveries:
        if sum(face in ("wide", "no-ball") for face in delivery.faces) > _MOST_EXTRAS_ON_A_DIE:
            yield f"{delivery.id} has more than {_MOST_EXTRAS_ON_A_DIE} wides and no-balls on its die"
    for stroke in components.strokes:
        if stroke.runs == 6 and stroke.note != "air":
            yield f"{stroke.id} is worth six, so its note must be air"
    for field in components.fields:
        spots = field.spots.split()
        yield from (f"the field {field.name!r} has no such spot as {id_[:40]!r}" for id_ in spots if id_ not in SPOTS)
        if len(set(spots)) != FIELDERS + 1 or sum(id_ in KEEPER_SPOTS for id_ in spots) != 1:
            yield f"the field {field.name!r} needs one keeper and {FIELDERS} fielders, each on a spot of his own"
