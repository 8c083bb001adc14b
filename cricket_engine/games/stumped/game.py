"""Stumped!, behind the game protocol."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from cricket_engine.charts.teams import Team
from cricket_engine.charts.weights import bowling_counts
from cricket_engine.formats import RatingSet
from cricket_engine.games.stumped.bots.steady import Steady
from cricket_engine.games.stumped.display.coaching import COACHING
from cricket_engine.games.stumped.display.paper import line_up, printable_kit
from cricket_engine.games.stumped.display.prompts import prompt_for
from cricket_engine.games.stumped.display.scene import OrderOdds, TableScene, scene_of
from cricket_engine.games.stumped.info import INFO
from cricket_engine.games.stumped.rules.box.components import with_book_from
from cricket_engine.games.stumped.rules.flow import answer, carry_on, opening_steps
from cricket_engine.games.stumped.rules.kit import load_kit
from cricket_engine.games.stumped.rules.match_rules import OVERS_A_DAY, OVERS_A_SESSION, Rules
from cricket_engine.games.stumped.rules.orders import DECLARE
from cricket_engine.games.stumped.rules.state import Lineup, StumpedState
from cricket_engine.games.stumped.rules.take_over import take_over
from cricket_engine.games.stumped.rules.venue import HOME_EDGE
from cricket_engine.games.stumped.rules.view import StumpedView, view_of
from cricket_engine.play.crease import Crease
from cricket_engine.play.decisions import Decision, Move, Prompt
from cricket_engine.play.events import Event, Log
from cricket_engine.play.game import Bot, DealtCard, Game, SheetLine
from cricket_engine.play.randomness import Dice
from cricket_engine.play.setup import Setup
from cricket_engine.play.team_sheets import announce_take_over, announce_venue
from cricket_engine.words import signed


def _expert(game: "Stumped", seat: int) -> Bot:
    from cricket_engine.games.stumped.bots.expert.bot import Expert  # numpy is slow to load, and other play needs none

    return Expert(game.rules, seat)


class Stumped(Game[StumpedState, StumpedView]):
    info = INFO
    coaching = COACHING
    state_type = StumpedState
    weights = bowling_counts(1.2)
    bots = {"steady": lambda game, seat: Steady(game.rules, seat), "expert": _expert}

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.rules = Rules(setup, self.format)

    @classmethod
    def components_in_play(cls, components: str, rating_set: RatingSet) -> str:
        own = load_kit(components).components
        no_books = replace(own, recipes=(), modifiers=(), event_rates=())
        return msgspec.json.encode(with_book_from(no_books, own, rating_set)).decode()

    @classmethod
    def editable_components(cls, components: str, rating_set: RatingSet) -> str:
        kit = load_kit(components)
        return msgspec.json.encode(replace(kit.components, book=tuple(kit.book_rows(rating_set)))).decode()

    @classmethod
    def printable(cls, components: str, rating_set: RatingSet, teams: Sequence[Team]) -> dict[str, Any]:
        return printable_kit(load_kit(components), rating_set, teams)

    def start(self, seed: str, log: Log) -> StumpedState:
        dice = Dice.named(seed, "deck")
        state = StumpedState(self.new_record(), Crease(), dice, (Lineup(), Lineup()), opening_steps(self.rules))
        edge = f"{HOME_EDGE[self.rules.rating_set]} rows of the book on every ball"
        announce_venue(self.setup, state.record, log, edge)
        if self.setup.position:
            take_over(self.rules, state, self.setup.position)
            announce_take_over(self.setup, log)
        carry_on(self.rules, state, log)
        return state

    def decision(self, state: StumpedState) -> Decision:
        assert state.asked is not None
        return state.asked

    def apply(self, state: StumpedState, decision: Decision, move: Move, log: Log) -> None:
        answer(self.rules, state, decision, move, log)

    def view(self, state: StumpedState, seat: int | None) -> StumpedView:
        return view_of(self.rules, state, seat)

    def prompt(self, state: StumpedState, decision: Decision) -> Prompt:
        return prompt_for(self.rules, state, decision)

    def redeal(self, state: StumpedState, seat: int | None, dice: Dice) -> None:
        state.deck = dice.shuffled(sorted(state.deck))
        state.dice = Dice.named(dice.below(1 << 32), dice.below(1 << 32))

    def go_unseen(self) -> None:
        self.rules.on_show = False

    def scene(self, view: StumpedView, decision: Decision | None) -> TableScene:
        scene = scene_of(self.rules, view, decision)
        if decision is not None and DECLARE in decision.options:
            scene["time_to_declare"] = Steady(self.rules, decision.seat).move(view, decision, Dice("advice")) == DECLARE
        if decision is not None and decision.kind in ("intent", "field"):
            from cricket_engine.games.stumped.bots.expert.order_odds import odds_of_orders  # numpy is slow to load

            odds = odds_of_orders(self.rules, view, decision.kind)
            scene["odds"] = {order: OrderOdds(f"{runs:.1f}", f"{out:.0%}") for order, (runs, out) in odds.items()}
        return scene

    def dealt(self, seat: int) -> list[DealtCard]:
        ratings = self.rules.ratings[seat]
        return [
            DealtCard(one.name, one.role, {"Bat": signed(ratings[one.id].bat), "Bowl": signed(ratings[one.id].bowl)})
            for one in self.rules.charts[seat].best_eleven(self.rules.overseas_cap)
        ]

    def sheet_lines(self, state: StumpedState, side: int) -> dict[str, SheetLine]:
        return line_up(self.rules, side, state.lineups[side])

    def needs_captain(self, decision: Decision, move: Move) -> bool:
        return decision.kind == "follow_on" or move == DECLARE

    @classmethod
    def played_with(cls, told: Sequence[Event]) -> tuple[str | None, list[str] | None, list[str]]:
        """A card goes by its number in the deck."""
        ball = told[-1].data
        return (
            ball.get("intent"),
            [ball["field"]] if "field" in ball else None,
            [str(place + 1) for place in ball["reading"]["cards"]],
        )

    def milestones(self, state: StumpedState) -> dict[str, int]:
        counters = super().milestones(state)
        if self.format.overs is None:
            counters |= {"session": state.clock // OVERS_A_SESSION, "day": state.clock // OVERS_A_DAY}
        return counters
