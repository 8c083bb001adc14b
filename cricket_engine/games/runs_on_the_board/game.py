"""Runs on the Board behind the game protocol."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from cricket_engine.charts.weights import bowling_counts
from cricket_engine.games.runs_on_the_board.bots.steady import Steady
from cricket_engine.games.runs_on_the_board.display.coaching import COACHING
from cricket_engine.games.runs_on_the_board.display.prompts import word_decision
from cricket_engine.games.runs_on_the_board.display.scene import TableScene, draw_table
from cricket_engine.games.runs_on_the_board.rules import flow
from cricket_engine.games.runs_on_the_board.rules.components import read_components
from cricket_engine.games.runs_on_the_board.rules.decisions import open_decision
from cricket_engine.games.runs_on_the_board.rules.info import INFO
from cricket_engine.games.runs_on_the_board.rules.squad import KIND_NAMES, deal_squad
from cricket_engine.games.runs_on_the_board.rules.state import Cards, Rules, TableState
from cricket_engine.games.runs_on_the_board.rules.venue import HOME_EVERY, lent_stars
from cricket_engine.games.runs_on_the_board.rules.view import View, build_view, redeal_unseen
from cricket_engine.play import team_sheets
from cricket_engine.play.crease import Crease
from cricket_engine.play.decisions import Decision, Move, Prompt
from cricket_engine.play.events import EVERYONE, Event, Log
from cricket_engine.play.game import Bot, DealtCard, Game
from cricket_engine.play.randomness import Dice
from cricket_engine.play.setup import Setup

_IN_PLAY: dict[str, Callable[[Rules, TableState, Any, Log], None]] = {
    "stroke": flow.play_stroke,
    "delivery": flow.lay_delivery,
    "bowler": flow.begin_over,
    "discard": flow.discard,
    "field": flow.set_field,
    "move-fielder": flow.move_fielder,
}


def _steady(game: "RunsOnTheBoard", seat: int) -> Bot:
    return Steady(game.rules, seat, game.setup.orders[seat].tactic)


def _expert(game: "RunsOnTheBoard", seat: int) -> Bot:
    from cricket_engine.games.runs_on_the_board.bots.expert.bot import Expert  # numpy is slow to load

    return Expert(game.rules, seat, game.setup.orders[seat].tactic)


class RunsOnTheBoard(Game[TableState, View]):
    info = INFO
    coaching = COACHING
    state_type = TableState
    weights = bowling_counts(1.3)
    bots = {"steady": _steady, "expert": _expert}

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        components = read_components(setup.components)
        advanced, ratings = setup.rules == "advanced", bool(setup.options["ratings"])
        stars, most_overseas = components.stars if ratings else None, int(setup.options["overseas_cap"])
        home, away = (
            deal_squad(team, orders, self.format.rating_set, most_overseas, stars, advanced)
            for team, orders in zip(setup.teams, setup.orders, strict=True)
        )
        quota = bool(setup.options.get("quota"))  # a match begun before the option has none
        self.rules = Rules(components, (home, away), advanced, setup.rules == "solo", ratings, lent_stars(setup), quota)

    def dealt(self, seat: int) -> list[DealtCard]:
        return [
            DealtCard(one.name, KIND_NAMES[one.kind], {"Bat": f"{one.bat_stars}★", "Bowl": f"{one.bowl_stars}★"})
            for one in self.rules.squads[seat].players.values()
        ]

    def start(self, seed: str, log: Log) -> TableState:
        state = TableState(self.new_record(), Crease(), Dice.named(seed, "table"), Cards(), Cards())
        team_sheets.announce_venue(self.setup, state.record, log, f"an extra star in one over of every {HOME_EVERY}")
        if self.setup.position:
            team_sheets.announce_take_over(self.setup, log)
            flow.take_over(self.rules, state, self.setup.position, log)
        elif not self.rules.advanced:
            for squad in self.rules.squads:
                self._name_eleven(state, squad.first_eleven, log)
        return state

    def decision(self, state: TableState) -> Decision:
        return open_decision(self.rules, state)

    def apply(self, state: TableState, decision: Decision, move: Move, log: Log) -> None:
        if decision.kind in _IN_PLAY:
            _IN_PLAY[decision.kind](self.rules, state, move, log)
        elif decision.kind == "eleven":
            self._name_eleven(state, list(move), log)
        else:
            team_sheets.elect(state.record, decision.seat, str(move))
            flow.begin_innings(self.rules, state, log)

    def view(self, state: TableState, seat: int | None) -> View:
        return build_view(self.rules, state, seat)

    def prompt(self, state: TableState, decision: Decision) -> Prompt:
        return word_decision(self.rules, state, decision)

    @classmethod
    def played_with(cls, told: Sequence[Event]) -> tuple[str | None, list[str] | None, list[str]]:
        return None, told[-1].data.get("field"), told[-1].data.get("cards", [])

    def scene(self, view: View, decision: Decision | None) -> TableScene:
        return draw_table(self.rules, view, decision)

    def redeal(self, state: TableState, seat: int | None, dice: Dice) -> None:
        redeal_unseen(self.rules, state, seat, dice)

    def go_unseen(self) -> None:
        self.rules = replace(self.rules, on_show=False)

    def _name_eleven(self, state: TableState, eleven: list[str], log: Log) -> None:
        """The coin goes up once both team sheets are in."""
        seat = len(state.elevens)
        squad, side, captain = self.rules.squads[seat], state.record.sides[seat], self.setup.orders[seat].captain
        state.elevens.append(eleven)
        told = team_sheets.hand_in(side, {player: squad.players[player].name for player in eleven}, captain, eleven[0])
        side.keeper = squad.keeper
        if log is not None:
            log.append(Event(EVERYONE, "eleven", told))
        if seat == 1:
            state.phase, state.toss_winner = "toss", team_sheets.toss_winner(self.setup, state.dice)
            if log is not None:
                log.append(Event(EVERYONE, "toss", f"{state.record.sides[state.toss_winner].name} win the toss."))
