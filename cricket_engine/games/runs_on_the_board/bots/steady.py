"""The `steady` bot: it sets a field for its hand, discards against the field and counts colours."""

from bisect import bisect_left
from collections import Counter
from functools import lru_cache
from math import inf

from cricket_engine.games.runs_on_the_board.bots.field_setting import at_least, field_for, with_one_moved
from cricket_engine.games.runs_on_the_board.rules.board import field_of
from cricket_engine.games.runs_on_the_board.rules.card_worth import ORDINARY, FieldOdds, odds_against
from cricket_engine.games.runs_on_the_board.rules.components import COLOURS, Colour, Components, Delivery, stack_of
from cricket_engine.games.runs_on_the_board.rules.fielding import forces_air, forces_snick, hit_of
from cricket_engine.games.runs_on_the_board.rules.squad import Kind
from cricket_engine.games.runs_on_the_board.rules.state import Rules
from cricket_engine.games.runs_on_the_board.rules.view import View, recent_balls
from cricket_engine.play.decisions import Decision, Move
from cricket_engine.play.orders import Tactic
from cricket_engine.play.randomness import Dice

_CAUTION: dict[Tactic, float] = {"cautious": 1.6, "balanced": 1.0, "attacking": 0.5}
_PAR_RUNS_A_BALL = 1.25
_DEAREST_WICKET = 25.0  # runs
_MOST_COMFORT = 3.0  # par over the rate required
_RISK_OF_NO_MATCH: dict[Colour, float] = {"red": 0.2, "yellow": 0.12, "blue": 0.12}
_FIELD_PRICES = (2, 6, 12)  # a few prices of a wicket, so that fields can be remembered
_FIELD_PRICE_STEPS = (4, 9)


class Steady:
    takes_default = ("eleven", "bowler")

    def __init__(self, rules: Rules, seat: int, tactic: Tactic) -> None:
        self.components = rules.components
        self.squads = rules.squads
        self.seat = seat
        self.caution = _CAUTION[tactic]
        self.colour, self.answers = rules.components.colour, rules.components.answers
        self.bowling_order = _bowling_order(rules.components)
        self.bowled_colours = rules.components.usual_delivery.keys()
        # The odds of the over that it was last asked about, to save looking them up for each ball.
        self._over: tuple[object, ...] = ()
        self._odds: FieldOdds = {}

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

    def _odds_now(self, view: View) -> FieldOdds:
        over = view.bowler, view.batting_side, view.field
        if over != self._over:
            self._over, self._odds = over, odds_against(self.components, view.field, self._bowler(view))
        return self._odds

    def _wicket_price(self, view: View) -> float:
        """In runs: dear while many balls remain for few wickets, and cheap when a chase falls behind."""
        price = 0.6 * view.balls_left / view.wickets_left
        if price > _DEAREST_WICKET:
            price = _DEAREST_WICKET
        if view.runs_needed is None:
            return price
        comfort = _PAR_RUNS_A_BALL * view.balls_left / view.runs_needed
        return price * (comfort if comfort < _MOST_COMFORT else _MOST_COMFORT)

    def _field_price(self, view: View) -> int:
        price = self._wicket_price(view) / self.caution  # an attacking captain hunts wickets
        return _FIELD_PRICES[bisect_left(_FIELD_PRICE_STEPS, price)]

    def _field(self, view: View) -> list[str]:
        components = self.components
        # In solo play there is no hand, so the field is set for two of each colour.
        colours = [components.colour[card] for card in view.bowling.cards] or 2 * list(components.usual_delivery)
        return list(field_for(components, tuple(sorted(colours)), self._bowler(view), self._field_price(view)))

    def _move_fielder(self, view: View) -> list[str]:
        components = self.components
        stroke, numbers = components.stroke[view.stroke], components.numbers
        hit = hit_of(stroke, components.delivery[view.delivery], self._bowler(view), numbers)
        return list(with_one_moved(numbers, field_of(view.field), stroke.sector, hit, self._field_price(view)))

    def _delivery(self, view: View) -> str:
        """Run the batter out of a colour, and save for then the cards that gain most from it."""
        colour, hand, place = self.colour, view.bowling.cards, self.bowling_order
        pressure = {"red": 0, "yellow": 0, "blue": 0}
        for card in hand:
            pressure[colour[card]] += 2
        for ball in view.this_over:
            laid, played = colour[ball.delivery], colour[ball.stroke]
            pressure[played] += 3
            if laid != played:
                pressure[laid] += 100  # he has shown that he has none
        best = hand[0]
        suit = colour[best]
        for card in hand:
            one = colour[card]
            if place[card] < place[best] if one == suit else pressure[one] > pressure[suit]:
                best, suit = card, one
        return best

    def _spare_delivery(self, view: View) -> str:
        """A loose ball, or one from a short suit that this kind of bowler gets nothing from."""
        colour, hand = self.colour, view.bowling.cards
        colours, worth = [colour[card] for card in hand], _delivery_worth(self.components, self._bowler(view))
        worths = [worth[card] + 2 * colours.count(colour[card]) for card in hand]
        return hand[worths.index(min(worths))]

    def _stroke(self, view: View) -> str:
        hand, delivery = view.batting.cards, view.delivery
        usual_price = self._wicket_price(view) * self.caution
        price = 0.0 if view.free_hit else usual_price
        odds, answers = self._odds_now(view)[delivery], self.answers[delivery]
        best, most = "", 0.0
        for card in hand:
            if card in answers:
                runs, wickets = odds(card)
                worth = runs - price * wickets
                if worth > most or (worth == most and card > best):
                    best, most = card, worth
        if best:
            return best
        missed, most = self._cost_of_parting(view, usual_price, len(hand) - 1), -inf
        for card in hand:
            runs, wickets = odds(card)
            if (worth := runs - price * wickets - missed[card]) > most:
                best, most = card, worth
        return best

    def _spare_stroke(self, view: View) -> str:
        missed = self._cost_of_parting(view, self._wicket_price(view) * self.caution, view.batting.size - 1)
        return min(missed, key=missed.__getitem__)

    def _cost_of_parting(self, view: View, price: float, balls: int) -> dict[str, float]:
        """What each stroke would add over `balls` more balls, given the colours that the bowler may still hold."""
        colour, odds = self.colour, self._odds_now(view)[ORDINARY]
        gains: dict[Colour, list[tuple[float, str]]] = {}
        for card in view.batting.cards:
            one, gain = colour[card], 0.0
            if one in self.bowled_colours:
                runs, wickets = odds(card)
                gain = runs + price * (_RISK_OF_NO_MATCH[one] - wickets)
            if one in gains:
                gains[one].append((gain if gain > 0.0 else 0.0, card))
            else:
                gains[one] = [(gain if gain > 0.0 else 0.0, card)]
        seen = {"red": 0, "yellow": 0, "blue": 0}
        for ball in recent_balls(view):
            seen[colour[ball.delivery]] += 1
        to_come = _chances_to_come(self.components, balls, seen["red"], seen["yellow"], seen["blue"])
        costs: dict[str, float] = {}
        for one, suit in gains.items():
            # The best of a suit is played first, so parting with one moves each worse card up a place.
            suit.sort()
            cost = below = 0.0
            chances, wanted = to_come[one], len(suit)
            for gain, card in suit:
                cost += (gain - below) * chances[wanted]
                costs[card], below = cost, gain
                wanted -= 1
        return costs


@lru_cache(maxsize=4096)
def _chances_to_come(components: Components, balls: int, *seen: int) -> dict[Colour, list[float]]:
    """Of at least 0, 1, 2... balls in each colour. Those `seen` lately lie at the bottom of the stack, not in hand."""
    counts = _colour_counts(components)
    unseen = {colour: max(counts[colour] - gone, 1) for colour, gone in zip(COLOURS, seen, strict=True)}
    shares = {colour: round(count / sum(unseen.values()), 2) for colour, count in unseen.items()}
    return {colour: [at_least(wanted, balls, shares[colour]) for wanted in range(balls + 2)] for colour in COLOURS}


@lru_cache(maxsize=16)
def _colour_counts(components: Components) -> Counter[Colour]:
    return Counter(components.colour[card] for card in stack_of(components.deliveries))


@lru_cache(maxsize=16)
def _bowling_order(components: Components) -> dict[str, int]:
    """Within a colour, the mildest delivery is bowled first and loose ones last."""
    keys = {card.id: (card.loose, components.face_value[card.id]) for card in components.deliveries}
    ranked = sorted(keys.values())
    return {card: ranked.index(key) for card, key in keys.items()}


@lru_cache(maxsize=64)
def _delivery_worth(components: Components, bowler: Kind) -> dict[str, float]:
    def worth(card: Delivery) -> float:
        suits_him = forces_air(bowler, card) or forces_snick(bowler, card)
        return components.face_value[card.id] / 2 - 2 * card.loose + 2 * suits_him

    return {card.id: worth(card) for card in components.deliveries}
