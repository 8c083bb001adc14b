"""How `steady` sets a field: for the strokes that the colours in its hand invite."""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import lru_cache
from math import comb

from cricket_engine.games.runs_on_the_board.rules.board import (
    COVERS,
    FACES,
    FIELDERS,
    FIRST_LINE,
    LINES,
    NEXT_LINE,
    ON_LINE,
    SECTORS,
    Cover,
    Field,
    Sector,
    Spot,
    cover_of,
    in_board_order,
    neighbours,
    sector_of,
)
from cricket_engine.games.runs_on_the_board.rules.card_worth import line_odds, snick_line_odds
from cricket_engine.games.runs_on_the_board.rules.components import COLOURS, Colour, Components, Numbers
from cricket_engine.games.runs_on_the_board.rules.fielding import Hit, forces_snick, hit_of
from cricket_engine.games.runs_on_the_board.rules.squad import Kind

Costs = list[dict[Cover, float]]  # by sector: what one of its lines gives away under each cover
_KEEPER = Spot(2, "keeper")
# Not rules, but a captain's habits. Without them the cheapest field is a row of nine along one boundary.
MOST_DEEP, MOST_DEEP_IN_A_SECTOR, MOST_ON_A_SIDE = 6, 2, 6
_OFF_SIDE = range(FACES // 2, FACES // 2 + LINES // 2)
# For a fielder on each line: the lines that he reaches, each with its sector and how near he is.
_REACH = [
    [(one, one // FACES, ON_LINE if one == line else NEXT_LINE) for one in (line, *neighbours(line))]
    for line in range(LINES)
]


@lru_cache(maxsize=4096)
def at_least(wanted: int, cards: int, share: float) -> float:
    """The chance that `cards` cards hold `wanted` or more of a colour that makes up `share` of their stack."""
    return sum(comb(cards, held) * share**held * (1 - share) ** (cards - held) for held in range(wanted, cards + 1))


@lru_cache(maxsize=2048)
def field_for(components: Components, colours: tuple[Colour, ...], bowler: Kind, price: int) -> tuple[str, ...]:
    """`price` is what a wicket is worth in runs."""
    costs = _no_costs()
    for colour, held in Counter(colours).items():
        met = sum(at_least(number, FACES, 1 / len(COLOURS)) for number in range(1, held + 1))
        hits, snicks = _colour_costs(components, colour, bowler, price)
        for total, hit, snick in zip(costs, hits, snicks, strict=True):
            for cover in COVERS:
                total[cover] += met * hit[cover] + (held - met) * snick[cover]
    return in_board_order([spot.id for spot in _place(costs)])


@lru_cache(maxsize=2048)
def with_one_moved(numbers: Numbers, field: Field, sector: Sector, hit: Hit, price: int) -> tuple[str, ...]:
    """Bring a fielder from the most crowded of the other sectors to meet a hit."""
    costs, first = _no_costs(), FIRST_LINE[sector]
    for cover in COVERS:
        runs, wickets = line_odds(hit, cover, numbers)
        costs[SECTORS.index(sector)][cover] = runs - price * wickets
    spots = list(field.spots)
    crowds = Counter(sector_of(spot.line) for spot in spots[1:])
    crowds[sector] = 0
    spots.remove(max(spots[1:], key=lambda spot: crowds[sector_of(spot.line)]))
    return tuple(spot.id for spot in (*spots, _best_spot(costs, spots, range(first, first + FACES))))


def _no_costs() -> Costs:
    return [dict.fromkeys(COVERS, 0.0) for _ in SECTORS]


@lru_cache(maxsize=256)
def _colour_costs(components: Components, colour: Colour, bowler: Kind, price: int) -> tuple[Costs, Costs]:
    """The cost of one delivery of a colour if the batter can match it, and if he cannot."""
    numbers, hits, snicks = components.numbers, _no_costs(), _no_costs()
    strokes = [card for card in components.strokes if card.colour == colour and card.count]
    usual = components.usual_delivery[colour]
    snick_share = 1.0 if forces_snick(bowler, usual) else usual.faces.count("snick") / FACES
    stroke_cards = sum(stroke.count for stroke in strokes)
    for cover in COVERS:
        runs, wickets = snick_line_odds(cover, numbers)
        snicks[0][cover] = snick_share * (runs - price * wickets)
        for stroke in strokes:
            runs, wickets = line_odds(hit_of(stroke, usual, bowler, numbers), cover, numbers)
            hits[SECTORS.index(stroke.sector)][cover] += stroke.count / stroke_cards * (runs - price * wickets)
    return hits, snicks


def _place(costs: Costs) -> list[Spot]:
    """One fielder at a time where they save most; then each has one chance to move."""
    spots = [_KEEPER]
    for _ in range(FIELDERS):
        spots.append(_best_spot(costs, spots, *room_in(spots)))
    for spot in spots[1:]:
        spots.remove(spot)
        spots.append(_best_spot(costs, spots, *room_in(spots)))
    return spots


def room_in(spots: list[Spot]) -> tuple[list[int], list[int]]:
    """The lines on which a captain would put one more fielder, and the sectors that have enough in the deep."""
    sides = Counter(spot.line in _OFF_SIDE for spot in spots[1:])
    deep = Counter(spot.line // FACES for spot in spots if spot.depth == "deep")
    lines = [line for line in range(LINES) if sides[line in _OFF_SIDE] < MOST_ON_A_SIDE]
    full = [
        sector for sector in range(len(SECTORS)) if deep[sector] >= MOST_DEEP_IN_A_SECTOR or deep.total() >= MOST_DEEP
    ]
    return lines, full


def _best_spot(costs: Costs, spots: list[Spot], lines: Iterable[int], no_deep: Collection[int] = ()) -> Spot:
    cover = cover_of(spots)
    savings = []
    for line in lines:
        close_saves = deep_saves = 0.0
        for reached, sector, nearness in _REACH[line]:
            cost = costs[sector]
            close, deep = now = cover[reached]
            if close < nearness:
                close_saves += cost[now] - cost[nearness, deep]
            if deep < nearness:
                deep_saves += cost[now] - cost[close, nearness]
        if cover[line][0] != ON_LINE:
            savings.append((close_saves, line, False))
        if cover[line][1] != ON_LINE and line // FACES not in no_deep:
            savings.append((deep_saves, line, True))
    _, line, is_deep = max(savings)
    return Spot(line, "deep" if is_deep else "close")
