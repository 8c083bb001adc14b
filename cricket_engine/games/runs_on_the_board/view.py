"""What a seat may see, and re-dealing all that it may not."""

from collections.abc import Iterable

from msgspec import Struct

from cricket_engine.games.runs_on_the_board.attack import overs_bowled, unused_specialists
from cricket_engine.games.runs_on_the_board.state import Ball, Cards, Phase, Rules, TableState
from cricket_engine.play.randomness import Dice


class Hand(Struct, gc=False):
    """`cards` and `bonus` are empty where the hand is face down."""

    size: int
    bonus_size: int
    cards: tuple[str, ...] = ()
    bonus: tuple[str, ...] = ()


class View(Struct, gc=False):
    seat: int | None
    phase: Phase
    batting_side: int
    batting: Hand
    bowling: Hand
    field: tuple[str, ...]
    delivery: str
    stroke: str
    striker: str
    bowler: str
    free_hit: bool
    this_over: tuple[Ball, ...]
    last_over: tuple[Ball, ...]
    innings: int = 0  # its place in the record
    balls_left: int = 0
    wickets_left: int = 0
    runs_needed: int | None = None
    yet_to_bowl: tuple[str, ...] = ()  # the specialists, while a bowler is being chosen


def build_view(rules: Rules, state: TableState, seat: int | None) -> View:
    side, crease = state.batting_side, state.crease
    view = View(
        seat,
        state.phase,
        side,
        _hand(state.batting, rules.solo or seat == side),
        _hand(state.bowling, rules.solo or seat == 1 - side),
        state.field,
        state.delivery,
        state.stroke,
        crease.striker,
        crease.bowler,
        crease.free_hit,
        state.this_over,
        state.last_over,
    )
    if played := state.record.innings:
        innings = played[-1]
        tally = innings.tally
        view.innings = len(played) - 1
        view.balls_left = (innings.ball_limit or 0) - tally.balls
        view.wickets_left = innings.wicket_limit - tally.wickets
        view.runs_needed = None if innings.target is None else innings.target - tally.runs
        if state.phase == "bowler":
            view.yet_to_bowl = tuple(unused_specialists(rules, state, overs_bowled(rules, state)))
    return view


def _hand(cards: Cards, face_up: bool) -> Hand:
    if face_up:
        return Hand(len(cards.hand), len(cards.bonus), cards.hand, cards.bonus)
    return Hand(len(cards.hand), len(cards.bonus))


def recent_balls(view: View) -> list[Ball]:
    """Those of this over and the last whose cards lie at the bottom of the stacks now in use."""
    return [ball for ball in view.last_over + view.this_over if ball.innings == view.innings]


def redeal_unseen(rules: Rules, state: TableState, seat: int | None, dice: Dice) -> None:
    """Each stack is sorted before it is shuffled, so that the new deal owes nothing to the old one."""
    view = build_view(rules, state, seat)
    recent = recent_balls(view)
    for cards, seen, played in (
        (state.batting, view.batting, [ball.stroke for ball in recent]),
        (state.bowling, view.bowling, [ball.delivery for ball in recent]),
    ):
        if not seen.cards:
            cards.stack += cards.hand
            cards.hand = ()
        if not seen.bonus:
            cards.bonus_stack += cards.bonus
            cards.bonus = ()
        cards.stack = _shuffled_above(cards.stack, played, dice)
        cards.bonus_stack = dice.shuffled(sorted(cards.bonus_stack))
        cards.draw(seen.size - len(cards.hand), seen.bonus_size - len(cards.bonus), rules.components.place)
    state.umpire = dice.shuffled(sorted(state.umpire))
    state.dice = Dice.named(dice.below(1 << 32), dice.below(1 << 32))


def _shuffled_above(stack: list[str], played: Iterable[str], dice: Dice) -> list[str]:
    rest, bottom = sorted(stack), []
    for card in played:
        if card in rest:
            rest.remove(card)
            bottom.append(card)
    return dice.shuffled(rest) + bottom
