"""What a seat may see, and re-dealing all that it may not."""

from collections.abc import Iterable

from msgspec import Struct

from cricket_engine.games.runs_on_the_board.rules.attack import unused_specialists
from cricket_engine.games.runs_on_the_board.rules.state import Ball, Phase, Rules, TableState
from cricket_engine.play.randomness import Dice
from cricket_engine.scoring.innings import Innings

_BEFORE_PLAY = Innings(0, wicket_limit=0)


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
    over: int = 0  # from 0


def build_view(rules: Rules, state: TableState, seat: int | None) -> View:
    side, crease, played = state.batting_side, state.crease, state.record.innings
    strokes, bats = state.batting.hand, state.batting.bonus
    deliveries, bowls = state.bowling.hand, state.bowling.bonus
    number = len(played) - 1 if played else 0
    innings = played[number] if played else _BEFORE_PLAY
    tally = innings.tally
    return View(
        seat,
        state.phase,
        side,
        Hand(len(strokes), len(bats), strokes, bats) if seat == side or rules.solo else Hand(len(strokes), len(bats)),
        Hand(len(deliveries), len(bowls), deliveries, bowls)
        if seat == 1 - side or rules.solo
        else Hand(len(deliveries), len(bowls)),
        state.field,
        state.delivery,
        state.stroke,
        crease.striker,
        crease.bowler,
        crease.free_hit,
        state.this_over,
        state.last_over,
        number,
        (innings.ball_limit or 0) - tally.balls,
        innings.wicket_limit - tally.wickets,
        None if innings.target is None else innings.target - tally.runs,
        unused_specialists(rules, state) if state.phase == "bowler" else (),
        crease.over,
    )


def recent_balls(view: View) -> tuple[Ball, ...]:
    """Those of this over and the last whose cards lie at the bottom of the stacks now in use."""
    last = view.last_over
    return last + view.this_over if last and last[0].innings == view.innings else view.this_over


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
