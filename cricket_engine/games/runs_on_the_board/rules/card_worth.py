"""What a pair of cards is worth against a field, before bonus cards and stars."""

from collections.abc import Callable
from functools import lru_cache

from cricket_engine.games.runs_on_the_board.rules.board import FACES, FIRST_LINE, ON_LINE, Cover, Field, field_of
from cricket_engine.games.runs_on_the_board.rules.components import Components, Delivery, Numbers, Stroke, stack_of
from cricket_engine.games.runs_on_the_board.rules.fielding import Hit, field_hit, forces_snick, hit_of
from cricket_engine.games.runs_on_the_board.rules.squad import Kind

Odds = tuple[float, float]  # the runs to expect, and the chance of a wicket
RUNS_A_WICKET = 6  # what a plain choice of stroke takes a wicket to be worth
ORDINARY = ""  # in place of a delivery: an ordinary one of the stroke's colour. If there is none, the stroke is fatal
FieldOdds = dict[str, Callable[[str], Odds]]  # by the id of a delivery, and then of a stroke
_EXTRA: Odds = (1.0, 0.0)


def line_odds(hit: Hit, cover: Cover, numbers: Numbers) -> Odds:
    fielded = field_hit(hit, cover, numbers)
    return fielded.runs, (fielded.how == "caught") + fielded.run_out_chance * numbers.run_out_faces / FACES


def snick_line_odds(cover: Cover, numbers: Numbers) -> Odds:
    """On any line but the keeper's."""
    if cover[0] == ON_LINE:
        return 0.0, numbers.slip_catch_faces / FACES
    return line_odds(Hit(numbers.snick_runs), cover, numbers)


@lru_cache(maxsize=16)
def out_on_appeal(components: Components) -> float:
    verdicts = stack_of(components.verdicts)
    return sum(verdict in components.given_out for verdict in verdicts) / len(verdicts)


class _StrokeOdds(dict[str, Odds]):
    """Against one delivery, each worked out when first wanted."""

    __slots__ = ("bowler", "components", "delivery", "field")

    def __init__(self, components: Components, field: Field, bowler: Kind, delivery: str) -> None:
        self.components, self.field, self.bowler = components, field, bowler
        self.delivery = components.delivery.get(delivery)

    def __missing__(self, card: str) -> Odds:
        components = self.components
        stroke = components.stroke[card]
        delivery = self.delivery or components.usual_delivery.get(stroke.colour)
        odds = self[card] = pair_odds(components, self.field, self.bowler, delivery, stroke) if delivery else (0, 1)
        return odds


@lru_cache(maxsize=512)
def odds_against(components: Components, field: tuple[str, ...], bowler: Kind) -> FieldOdds:
    spots = field_of(field)
    return {one: _StrokeOdds(components, spots, bowler, one).__getitem__ for one in (ORDINARY, *components.delivery)}


def pair_odds(components: Components, field: Field, bowler: Kind, delivery: Delivery, stroke: Stroke) -> Odds:
    first = FIRST_LINE[stroke.sector]
    numbers = components.numbers
    contact = _sector_odds(hit_of(stroke, delivery, bowler, numbers), field.cover[first : first + FACES], numbers)
    if stroke.colour == delivery.colour:
        return contact
    snick = _snick_odds(components, field)
    if forces_snick(bowler, delivery):
        return snick
    faces: dict[str, Odds] = {
        "bowled": (0.0, 1.0),
        "appeal": (0.0, out_on_appeal(components)),
        "snick": snick,
        "miss": (0.0, 0.0),
        "mishit": contact,
    }
    return _mean([faces.get(face, _EXTRA) for face in delivery.faces])


@lru_cache(maxsize=16384)
def _sector_odds(hit: Hit, covers: tuple[Cover, ...], numbers: Numbers) -> Odds:
    return _mean([line_odds(hit, cover, numbers) for cover in covers])


@lru_cache(maxsize=1024)
def _snick_odds(components: Components, field: Field) -> Odds:
    lines = [snick_line_odds(cover, components.numbers) for cover in field.cover[:FACES]]
    lines[field.keeper_line] = 0.0, out_on_appeal(components)
    return _mean(lines)


def _mean(throws: list[Odds]) -> Odds:
    runs = wickets = 0.0
    for throw in throws:
        runs += throw[0]
        wickets += throw[1]
    return runs / FACES, wickets / FACES
