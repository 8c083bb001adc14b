"""Cricket the Card Game behind the protocol that all games share."""

from cricket_engine.charts.weights import bowling_counts
from cricket_engine.errors import SetupError
from cricket_engine.games.cricket_the_card_game.bots.steady import SteadyBot, steady_move
from cricket_engine.games.cricket_the_card_game.display.coaching import COACHING
from cricket_engine.games.cricket_the_card_game.display.prompts import word_decision
from cricket_engine.games.cricket_the_card_game.display.scene import CELEBRATIONS, TableScene, draw_table
from cricket_engine.games.cricket_the_card_game.rules.board import Board
from cricket_engine.games.cricket_the_card_game.rules.components import KEY, read_components
from cricket_engine.games.cricket_the_card_game.rules.innings import innings_options, play_on
from cricket_engine.games.cricket_the_card_game.rules.opening import PHASES, Opening
from cricket_engine.games.cricket_the_card_game.rules.over import Over
from cricket_engine.games.cricket_the_card_game.rules.play import Play
from cricket_engine.games.cricket_the_card_game.rules.players import deal_cards
from cricket_engine.games.cricket_the_card_game.rules.ready_teams import AUSTRALIA, INDIA
from cricket_engine.games.cricket_the_card_game.rules.state import Camp, CardState, SharedTable, View
from cricket_engine.games.cricket_the_card_game.rules.venue import HOME_EDGE
from cricket_engine.play.crease import Crease
from cricket_engine.play.decisions import Choose, Decision, Move, Prompt
from cricket_engine.play.events import Log
from cricket_engine.play.game import Bot, DealtCard, Game
from cricket_engine.play.randomness import Dice
from cricket_engine.play.setup import GameInfo, Option, Preset, Setup
from cricket_engine.play.team_sheets import announce_venue
from cricket_engine.words import signed

INFO = GameInfo(
    key=KEY,
    title="Cricket the Card Game",
    summary="A duel of two hands of cards: set traps for the batters, save up for one huge over, and dare the dice.",
    credit="Rules from the Tabletopia guide to Cricket the Card Game, by its designer. The card faces are ours.",
    formats=("t20", "5"),
    our_formats=("5",),
    presets=(Preset("standard", "Standard", "The published rules, with our cards."),),
    options=(
        Option(
            "stadium",
            "Stadium",
            "Chosen by the winner of the toss, as published; or drawn at random, or fixed, which are our additions.",
            "toss",
            choices=("toss", "random", "pace", "spin", "left", "right", "run-rate"),
            in_leagues="random",
        ),
        Option(
            "ratings",
            "Ratings count",
            "Ours: a better batter has a higher run rate, and a better bowler takes a run off the striker's.",
            False,
            in_leagues=True,
        ),
        Option("overseas_cap", "Overseas players", "The most overseas players in an eleven.", 11, bounds=(0, 11)),
    ),
    by_ball=False,
    takes_over="over",
    gestures={name: words for name, (_, words) in CELEBRATIONS.items()},
)


def _expert(game: "CricketTheCardGame", seat: int) -> Bot:
    from cricket_engine.games.cricket_the_card_game.bots.expert.bot import ExpertBot  # numpy is slow to import

    return ExpertBot(game.parts)


class CricketTheCardGame(Game[CardState, View]):
    info = INFO
    coaching = COACHING
    state_type = CardState
    weights = bowling_counts(0.8)
    bots = {"steady": lambda game, seat: SteadyBot(game.parts, game.setup.orders[seat].tactic), "expert": _expert}
    ready_teams = (AUSTRALIA, INDIA)

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.parts = read_components(setup.components)
        if (stadium := setup.options["stadium"]) not in ("toss", "random", *self.parts.stadiums):
            raise SetupError(f"These components have no stadium that favours {stadium}.")
        self.opening = Opening(setup, self.parts)
        if setup.position and (setup.position.revised or setup.position.innings.super_over):
            raise SetupError(f"{INFO.title} cannot take over a super over, or a match that was shortened.")

    def dealt(self, seat: int) -> list[DealtCard]:
        eleven = [self.opening.squads[seat][player] for player in self.opening.selection(seat).default]
        keeper = max(eleven, key=lambda player: (player.keeper, player.rating("t20").bowl))
        return [
            DealtCard(
                card.name,
                f"bats {card.bats}, {card.bowls or 'keeps'}",
                {"bt": str(card.bt), "bl": str(card.bl), "Run rate": str(card.rr)}
                | ({"Economy": signed(card.economy)} if card.economy else {}),
            )
            for card in deal_cards(eleven, keeper.id, self.parts, bool(self.setup.options["ratings"])).values()
        ]

    def start(self, seed: str, log: Log) -> CardState:
        table = SharedTable((Camp(), Camp()), Over(1, self.parts.limits.most_runs_in_an_over))
        table.overs = self.format.overs or table.overs
        dice, flair = Dice.named(seed, "table"), Dice.named(seed, "flair")
        state = CardState(self.new_record(), Crease(), table, [[], []], [[], []], dice, flair)
        announce_venue(self.setup, state.record, log, HOME_EDGE)
        if self.setup.position:
            self.opening.take_over(Play(self.parts, state, log), self.setup.position)
        else:
            self.opening.offer_eleven(Play(self.parts, state, log), 0)
        return state

    def decision(self, state: CardState) -> Decision:
        table = state.table
        if table.phase == "eleven":
            return self.opening.selection(table.seat)
        board, view = Board(self.parts, table, state.crease), self.view(state, table.seat)
        options = self.opening.options(table) if table.phase in PHASES else innings_options(board, view.hand)
        return Choose(table.seat, table.phase, options, steady_move(board, view, options, "balanced"))

    def apply(self, state: CardState, decision: Decision, move: Move, log: Log) -> None:
        play = Play(self.parts, state, log)
        if decision.kind in PHASES:
            self.opening.apply(play, move)
        else:
            play_on(play, str(move))

    def view(self, state: CardState, seat: int | None) -> View:
        hands, decks, record, result = state.hands, state.decks, state.record, state.record.result
        innings = record.innings[-1] if record.innings else None
        return View(
            seat,
            state.table,
            state.crease,
            [] if seat is None else hands[seat].copy(),
            (len(hands[0]), len(hands[1])),
            (len(decks[0]), len(decks[1])),
            innings.tally if innings else None,
            innings.target if innings else None,
            result is not None,
            result.winner if result else None,
        )

    def prompt(self, state: CardState, decision: Decision) -> Prompt:
        return word_decision(self.opening, self.view(state, decision.seat), decision)

    def redeal(self, state: CardState, seat: int | None, dice: Dice) -> None:
        by_rank = self.parts.rank.__getitem__
        for side in (0, 1):
            hidden_hand = [] if side == seat else state.hands[side]
            # Sorted first, so that the new deal owes nothing to the old one.
            cards = dice.shuffled(sorted(hidden_hand + state.decks[side], key=by_rank))
            state.decks[side] = cards[len(hidden_hand) :]
            hidden_hand[:] = sorted(cards[: len(hidden_hand)], key=by_rank)
        fresh = dice.below(1 << 32)
        state.dice, state.flair = Dice.named(fresh, "table"), Dice.named(fresh, "flair")

    def scene(self, view: View, decision: Decision | None) -> TableScene:
        return draw_table(self.parts, [team.name for team in self.setup.teams], view, decision)

    def milestones(self, state: CardState) -> dict[str, int]:
        """The scorer counts an over from its first entry; here an over or innings counts once it has ended."""
        innings = state.record.innings
        ended = innings if state.record.result else innings[:-1]
        overs = sum(len(one.tally.overs) for one in ended) + (0 if state.record.result else state.crease.over)
        wickets = sum(one.tally.wickets for one in innings)
        return {"over": overs, "wicket": len(ended) + wickets, "innings": len(ended)}
