"""What the bowler can tell of the batter's cards, and so what a delivery is likely to bring."""

from collections.abc import Sequence
from functools import lru_cache
from math import comb

from msgspec import Struct
from msgspec.structs import replace

from cricket_engine.games.runs_on_the_board.rules.card_worth import RUNS_A_WICKET, odds_against
from cricket_engine.games.runs_on_the_board.rules.components import CardRow, stack_of
from cricket_engine.games.runs_on_the_board.rules.rehearsal import Conditions, Holding, conditions_of, pair_chances
from cricket_engine.games.runs_on_the_board.rules.squad import BATTING_DRAW, PLAIN_DRAW
from cricket_engine.games.runs_on_the_board.rules.state import Rules
from cricket_engine.games.runs_on_the_board.rules.view import View, recent_balls
from cricket_engine.scoring.overs import BALLS_PER_OVER

# How likely a stroke is to be in the hand, beside any other:
_PASSED_OVER = 0.05  # if it would have been a better answer than the one that he gave
_SPARED = 0.5  # if it is smaller than one that he threw away
_CARDS_IN_USE = 14  # in a small stack, a card played this recently may be back in the hand


class Prospect(Struct, frozen=True):
    runs: float
    wicket: float
    matched: float  # the chance that the batter holds its colour


def delivery_prospects(rules: Rules, view: View) -> dict[str, Prospect]:
    """For each delivery in hand, against a batter who plays his best stroke of its colour, or else a small one."""
    components = rules.components
    opener = rules.squads[view.batting_side].players.get(view.this_over[0].batter if view.this_over else view.striker)
    strokes_drawn, bonuses_drawn = BATTING_DRAW.get(opener.kind if opener else "player", PLAIN_DRAW)
    conditions = replace(conditions_of(rules, view), batting=_hidden_bonus(rules, view, bonuses_drawn))
    likely = _likely_strokes(conditions, view)
    # He discarded the stroke that he could best spare, so it is as if he held it still.
    size = view.batting.size + (view.phase == "delivery" and strokes_drawn > BALLS_PER_OVER)
    prospects = {}
    for delivery in dict.fromkeys(view.bowling.cards):
        answers = [card for card in _worth_playing(conditions, view, delivery) if card in likely]
        others = sorted((card for card in likely if card not in answers), key=components.face_value.__getitem__)
        chances = _first_held([likely[card] for card in answers], [likely[card] for card in others], size)
        wrong = [card for card in others if card not in components.answers[delivery]] or others
        runs = wicket = 0.0
        for stroke, chance in zip(answers + wrong[len(wrong) // 4 :][:1], chances, strict=False):
            odds = pair_chances(conditions, view.field, delivery, stroke)
            runs, wicket = runs + chance * odds[0], wicket + chance * odds[1]
        prospects[delivery] = Prospect(runs, wicket, 1 - chances[-1])
    return prospects


def unplayed(cards: Sequence[CardRow], played: Sequence[str] = ()) -> list[str]:
    """A stack, less the cards lately played, which lie at its bottom."""
    stack = stack_of(cards)
    for card in played[::-1][: max(0, len(stack) - _CARDS_IN_USE)]:
        if card in stack:
            stack.remove(card)
    return stack


@lru_cache(maxsize=64)
def best_of(cards: tuple[CardRow, ...], drawn: int) -> Holding:
    """The bonus card of a side that keeps the best of `drawn`."""
    total = no_better = sum(card.count for card in cards)
    chances = []
    for card in cards:
        chances.append((card.id, (comb(no_better, drawn) - comb(no_better - card.count, drawn)) / comb(total, drawn)))
        no_better -= card.count
    return tuple(chances)


def _hidden_bonus(rules: Rules, view: View, drawn: int) -> Holding:
    """A bonus card plays itself at its first chance, so a kind that has had a chance is not the one held."""
    if not view.batting.bonus_size:
        return ()
    ruled_out = {{"W": "reprieve", "0": "stolen-single"}.get(ball.symbol) for ball in view.this_over}
    kinds = best_of(tuple(rules.components.batting_bonuses), drawn)
    left = {card: chance for card, chance in kinds if chance and card not in ruled_out}
    return tuple((card, chance / sum(left.values())) for card, chance in left.items())


def _likely_strokes(conditions: Conditions, view: View) -> dict[str, list[float]]:
    """For each copy of a stroke that could be in the hand, how well that fits the batter's play in this over."""
    components, size = conditions.components, conditions.components.face_value
    stack = unplayed(components.strokes, [ball.stroke for ball in recent_balls(view)])
    fits = dict.fromkeys(stack, 1.0)
    for ball in view.this_over:
        answers = _worth_playing(conditions, view, ball.delivery)
        better = answers[: answers.index(ball.stroke)] if ball.stroke in answers else answers
        wasted = ball.stroke not in components.answers[ball.delivery]
        for card in fits:
            if card in better:
                fits[card] *= _PASSED_OVER
            elif wasted and size[card] < size[ball.stroke]:
                fits[card] *= _SPARED
    return {card: [fit] * stack.count(card) for card, fit in fits.items()}


def _worth_playing(conditions: Conditions, view: View, delivery: str) -> list[str]:
    """The strokes of its colour, the best first."""
    odds = odds_against(conditions.components, view.field, conditions.bowler)

    def cost(stroke: str) -> tuple[float, str]:
        runs, wickets = odds[delivery](stroke)
        return RUNS_A_WICKET * wickets - runs, stroke

    return sorted(conditions.components.answers[delivery], key=cost)


def _first_held(wanted: list[list[float]], others: list[list[float]], size: int) -> list[float]:
    """The chance that each of `wanted` is the first of them in a hand of `size`, and last the chance that none is."""
    ways = [1.0] + [0.0] * size  # to make a hand of each size from the cards so far, weighted by how well they fit
    hands = []
    for copies in ([fit for card in others for fit in card], *reversed(wanted)):
        for fit in copies:
            for held in range(size, 0, -1):
                ways[held] += fit * ways[held - 1]
        hands.append(ways[size])
    return [(more - fewer) / hands[-1] for fewer, more in zip([0.0, *hands], hands, strict=False)][::-1]
