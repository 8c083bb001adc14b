"""The `steady` bot: it sets a field for its hand, discards against the field and counts colours."""

from collections import Counter
from functools import lru_cache

from cricket_engine.games.runs_on_the_board.board import field_of
from cricket_engine.games.runs_on_the_board.components import COLOURS, Colour, Components, stack_of
from cricket_engine.games.runs_on_the_board.field_setting import at_least, field_for, with_one_moved
from cricket_engine.games.runs_on_the_board.fielding import forces_air, forces_snick, hit_of
from cricket_engine.games.runs_on_the_board.odds import pair_odds
from cricket_engine.games.runs_on_the_board.squad import Kind
from cricket_engine.games.runs_on_the_board.state import Rules
from cricket_engine.games.runs_on_the_board.view import View, recent_balls
from cricket_engine.play.decisions import Decision, Move
from cricket_engine.play.orders import Tactic
from cricket_engine.play.randomness import Dice

_CAUTION: dict[Tactic, float] = {"cautious": 1.6, "balanced": 1.0, "attacking": 0.5}
_PAR_RUNS_A_BALL = 1.25
_RISK_OF_NO_MATCH: dict[Colour, float] = {"red": 0.2, "yellow": 0.12, "blue": 0.12}
_FIELD_PRICES = (2, 6, 12)  # a few prices of a wicket, so that fields can be remembered


class Steady:
    def __init__(self, rules: Rules, seat: int, tactic: Tactic) -> None:
        self.components = rules.components
        self.squads = rules.squads
        self.seat = seat
        self.caution = _CAUTION[tactic]

    def move(self, view: View, decision: Decision, dice: Dice) -> Move:
        kind = decision.kind
        if kind == "stroke":
            return self._stroke(view)
        if kind == "delivery":
            return self._delivery(view)
        if kind == "field":
            return self._field(view)
        if kind == "move-fielder":
            return self._move_fielder(view)
        if kind == "discard":
            batting = view.batting_side == self.seat
            return [self._spare_stroke(view) if batting else self._spare_delivery(view), *decision.default[1:]]
        if kind == "toss":
            return dice.choice(decision.options)
        return decision.default

    def _bowler(self, view: View) -> Kind:
        return self.squads[1 - view.batting_side].players[view.bowler].kind

    def _wicket_price(self, view: View) -> float:
        """In runs: dear while many balls remain for few wickets, and cheap when a chase falls behind."""
        price = min(25.0, 0.6 * view.balls_left / view.wickets_left)
        if view.runs_needed is not None:
            price *= min(3.0, _PAR_RUNS_A_BALL * view.balls_left / view.runs_needed)
        return price

    def _field_price(self, view: View) -> int:
        price = self._wicket_price(view) / self.caution  # an attacking captain hunts wickets
        return min(_FIELD_PRICES, key=lambda step: abs(step - price))

    def _field(self, view: View) -> list[str]:
        components = self.components
        # In solo play there is no hand, so the field is set for two of each colour.
        colours = [components.colour[card] for card in view.bowling.cards] or 2 * list(components.usual_delivery)
        return list(field_for(components, tuple(sorted(colours)), self._bowler(view), self._field_price(view)))

    def _move_fielder(self, view: View) -> list[str]:
        components = self.components
        stroke, numbers = components.stroke[view.stroke], components.numbers
        hit = hit_of(stroke, components.delivery[view.delivery], self._bowler(view), numbers)
        return with_one_moved(numbers, field_of(view.field), stroke.sector, hit, self._field_price(view))

    def _delivery(self, view: View) -> str:
        """Run the batter out of a colour, and save for then the cards that gain most from it."""
        components, hand = self.components, view.bowling.cards
        colour = components.colour
        colours = [colour[card] for card in hand]
        pressure = {one: 2 * colours.count(one) for one in COLOURS}
        for ball in view.this_over:
            pressure[colour[ball.stroke]] += 3
            if colour[ball.stroke] != colour[ball.delivery]:
                pressure[colour[ball.delivery]] += 100  # he has shown that he has none
        chosen = max(colours, key=pressure.__getitem__)
        cards = [card for card in hand if colour[card] == chosen]
        return min(cards, key=lambda card: (components.delivery[card].loose, components.face_value[card]))

    def _spare_delivery(self, view: View) -> str:
        """A loose ball, or one from a short suit that this kind of bowler gets nothing from."""
        components, bowler = self.components, self._bowler(view)
        colours = [components.colour[card] for card in view.bowling.cards]

        def worth(id_: str) -> float:
            card = components.delivery[id_]
            suits_him = forces_air(bowler, card) or forces_snick(bowler, card)
            return components.face_value[id_] / 2 - 2 * card.loose + 2 * colours.count(card.colour) + 2 * suits_him

        return min(view.bowling.cards, key=worth)

    def _stroke(self, view: View) -> str:
        components, hand = self.components, view.batting.cards
        delivery = components.delivery[view.delivery]
        price = 0.0 if view.free_hit else self._wicket_price(view) * self.caution
        field, bowler = field_of(view.field), self._bowler(view)

        def worth(card: str) -> float:
            runs, wickets = pair_odds(components, field, bowler, delivery, components.stroke[card])
            return runs - price * wickets

        matching = [(worth(card), card) for card in hand if components.colour[card] == delivery.colour]
        if matching and (best := max(matching))[0] >= 0:
            return best[1]
        missed = self._cost_of_parting(view, len(hand) - 1)
        return max(hand, key=lambda card: worth(card) - missed[card])

    def _spare_stroke(self, view: View) -> str:
        missed = self._cost_of_parting(view, view.batting.size - 1)
        return min(missed, key=missed.__getitem__)

    def _cost_of_parting(self, view: View, balls: int) -> dict[str, float]:
        """What each stroke would add over `balls` more balls, given the colours that the bowler may still hold."""
        components, field, bowler = self.components, field_of(view.field), self._bowler(view)
        price = self._wicket_price(view) * self.caution
        shares, usual = self._colour_shares(view), components.usual_delivery
        gains: dict[Colour, list[tuple[float, str]]] = {}
        for card in view.batting.cards:
            stroke = components.stroke[card]
            gain = 0.0
            if stroke.colour in usual:
                runs, wickets = pair_odds(components, field, bowler, usual[stroke.colour], stroke)
                gain = max(0.0, runs + price * (_RISK_OF_NO_MATCH[stroke.colour] - wickets))
            gains.setdefault(stroke.colour, []).append((gain, card))
        costs: dict[str, float] = {}
        for colour, suit in gains.items():
            # The best of a suit is played first, so parting with one moves each worse card up a place.
            suit.sort()
            cost = below = 0.0
            for place, (gain, card) in enumerate(suit):
                cost += (gain - below) * at_least(len(suit) - place, balls, shares[colour])
                costs[card], below = cost, gain
        return costs

    def _colour_shares(self, view: View) -> dict[Colour, float]:
        """Deliveries seen lately lie at the bottom of the stack, so they cannot be in the bowler's hand."""
        colour, unseen = self.components.colour, dict(_colour_counts(self.components))
        for ball in recent_balls(view):
            unseen[colour[ball.delivery]] -= 1
        total = sum(max(count, 1) for count in unseen.values())
        return {one: round(max(count, 1) / total, 2) for one, count in unseen.items()}


@lru_cache(maxsize=16)
def _colour_counts(components: Components) -> dict[Colour, int]:
    counts = Counter(components.colour[card] for card in stack_of(components.deliveries))
    return {colour: counts[colour] for colour in COLOURS}
