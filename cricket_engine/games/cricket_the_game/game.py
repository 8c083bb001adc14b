"""The game as the rest of Longroom sees it."""

from collections.abc import Sequence

from cricket_engine.charts.selection import ELEVEN
from cricket_engine.charts.weights import bowling_counts
from cricket_engine.formats import MOST_OVERS, parse_format
from cricket_engine.games.cricket_the_game.bots.rulebook import RulebookBot
from cricket_engine.games.cricket_the_game.bots.steady import SteadyBot
from cricket_engine.games.cricket_the_game.display import prompts, scene
from cricket_engine.games.cricket_the_game.display.coaching import COACHING
from cricket_engine.games.cricket_the_game.display.scene import TableScene
from cricket_engine.games.cricket_the_game.rules import challenge, innings, moves
from cricket_engine.games.cricket_the_game.rules.board import REGIONS
from cricket_engine.games.cricket_the_game.rules.cards import GAME_KEY
from cricket_engine.games.cricket_the_game.rules.components import DELIVERIES, FORMATS, PITCHES
from cricket_engine.games.cricket_the_game.rules.match_rules import OPPONENT, PERSON, Play, Rules
from cricket_engine.games.cricket_the_game.rules.scenarios import BOOK, Challenge, check_quota
from cricket_engine.games.cricket_the_game.rules.state import GameState, PublicState, View
from cricket_engine.games.cricket_the_game.rules.venue import HOME_EDGE, pitch_chances
from cricket_engine.play.crease import Crease
from cricket_engine.play.decisions import Decision, Move, Prompt
from cricket_engine.play.events import Event, Log, of_last_entry
from cricket_engine.play.game import Bot, DealtCard, Game
from cricket_engine.play.randomness import Dice
from cricket_engine.play.scenarios import SCENARIO_OPTION
from cricket_engine.play.setup import GameInfo, Option, Preset, Setup
from cricket_engine.play.team_sheets import announce_take_over, announce_venue
from cricket_engine.words import signed

INFO = GameInfo(
    key=GAME_KEY,
    title="Cricket: The Game",
    summary="Bluff with the ball, read it with the bat, and let the dice carry it past the field.",
    credit="Published by Zero Point Games; solo mode by Jerib Robertson. The standard game is our reconstruction.",
    formats=(*FORMATS, "3"),
    our_formats=("3",),
    regions=REGIONS,
    takes_over="over",
    presets=(
        Preset("standard", "Standard", "For two: a secret delivery against a chosen stroke."),
        Preset("solo", "Solo", "Against the designer's scripted opponent.", opponent="rulebook"),
    ),
    options=(
        Option(
            "pitch",
            "Pitch",
            "Seamers like it green and spinners dusty; dead suits batters.",
            "random",
            ("random", *PITCHES),
        ),
        Option("express", "Express Play", "An over can be played out at once, by agreement.", True, in_leagues=False),
        Option(
            "sticky",
            "Sticky Situations",
            "Solo only: trouble for you in the listed overs, on the toss of a coin or always.",
            "off",
            ("off", "coin", "always"),
        ),
        Option("their_bowler", "Pick their bowler", "Solo only: you pick among bowlers of the kind due.", False),
        Option("their_skill", "Pick their card", "Solo only: you pick their Skill Play card when two would do.", False),
        Option("ratings", "Ratings", "Better players have stars, and win the closest calls.", False, in_leagues=True),
        Option("overseas_cap", "Overseas players", "The most that a side may field.", ELEVEN, bounds=(0, ELEVEN)),
        Option(SCENARIO_OPTION, "Scenario", "Solo only: a level such as 3-hard, or your own.", "", listed=False),
    ),
    rules_version=2,
)


def _expert(game: "CricketTheGame", seat: int) -> Bot:
    from cricket_engine.games.cricket_the_game.bots.expert.bot import ExpertBot  # numpy is slow to load

    return ExpertBot(game.rules, seat)


class CricketTheGame(Game[GameState, View]):
    info = INFO
    coaching = COACHING
    state_type = GameState
    weights = bowling_counts(1.6)
    bots = {
        "steady": lambda game, seat: SteadyBot(game.rules, seat),
        "expert": _expert,
        "rulebook": lambda game, seat: RulebookBot(game.rules, seat),
    }
    scenarios = BOOK

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.rules = Rules(setup)
        self.format = parse_format(self.rules.format if self.rules.challenge else setup.format)
        if setup.position:
            innings.require_an_attack(self.rules, setup.position)

    def dealt(self, seat: int) -> list[DealtCard]:
        return [
            DealtCard(
                card.name,
                card.kind,
                {"Attitude": signed(card.attitude), "Confidence": str(card.confidence), "Bat": f"{card.batting_stars}★"}
                | ({"Bowl": f"{card.bowling_stars}★"} if card.style else {}),
            )
            for card in self.rules.cards[seat].values()
        ]

    def start(self, seed: str, log: Log) -> GameState:
        dice = Dice.named(seed, "dice")
        pitches = [pitch for pitch in PITCHES if self.rules.pitch in (pitch, "random")]
        if position := self.setup.position:
            pitches = [pitch for pitch in PITCHES if f"Pitch: {pitch}." in position.conditions] or pitches
        if (ground := self.setup.ground) and len(pitches) > 1:
            pitch = dice.weighted({pitch: pitch_chances(ground)[pitch] for pitch in pitches})
        else:
            pitch = dice.choice(pitches)
        state = GameState(self.new_record(), Crease(), PublicState("eleven", 0, pitch, [[], []]), dice)
        announce_venue(self.setup, state.record, log, HOME_EDGE)
        state.record.notes.append(f"Pitch: {pitch}.")
        play = Play(self.rules, self.rules.kit, state, state.table, state.crease, dice, log)
        play.say("pitch", f"The pitch is {pitch}.")
        if self.rules.challenge:
            self._lay_out(play, self.rules.challenge)
        if position:
            announce_take_over(self.setup, log)
            innings.take_over(play, position)
        else:
            innings.begin(play)
        return state

    def _lay_out(self, play: Play, scenario: Challenge) -> None:
        """A scenario picks the sides, except that an opponent who bats does so by R20 and R29."""
        table, cards, record = play.table, self.rules.cards, play.state.record
        check_quota(scenario)
        record.overs = scenario.overs or MOST_OVERS
        record.notes.append(f"Scenario: {scenario.goal_text}")
        usual = moves.usual_eleven(self.rules, table, PERSON)
        innings.name_eleven(play, PERSON, challenge.players_eleven(scenario, cards[PERSON], usual))
        if scenario.player_bats:
            table.bowling_table = challenge.bowling_table(scenario, play.dice)
            innings.name_eleven(
                play, OPPONENT, challenge.bowling_eleven(scenario, cards[OPPONENT], table.bowling_table)
            )

    def decision(self, state: GameState) -> Decision:
        return moves.question(self.rules, state)

    def apply(self, state: GameState, decision: Decision, move: Move, log: Log) -> None:
        moves.answer(Play(self.rules, self.rules.kit, state, state.table, state.crease, state.dice, log), move)

    def view(self, state: GameState, seat: int | None) -> View:
        table, played = state.table, state.record.innings
        picked = state.picked if state.picked and self._sees_the_slot(table, seat) else None
        if not played:
            return View(seat, table, state.crease, picked)
        now, scenario = played[-1], self.rules.challenge
        tally, limit = now.tally, now.ball_limit
        return View(
            seat, table, state.crease, picked, tally.runs, tally.wickets, now.wicket_limit - tally.wickets,
            limit and limit - tally.balls, scenario.runs if scenario else now.target, now.super_over,
        )  # fmt: skip

    def _sees_the_slot(self, table: PublicState, seat: int | None) -> bool:
        """The bowler does; and a delivery to the solo opponent lies face up (R17)."""
        return seat == 1 - table.batting or (self.rules.solo and table.batting == OPPONENT)

    def prompt(self, state: GameState, decision: Decision) -> Prompt:
        return prompts.prompt(self.rules, self.view(state, decision.seat), decision)

    @classmethod
    def played_with(cls, told: Sequence[Event]) -> tuple[str | None, list[str] | None, list[str]]:
        field = next((event.data["places"] for event in reversed(told) if "places" in event.data), None)
        picks = next((event.data for event in of_last_entry(told, "reveal")), {})
        cards = [picks[name] for name in ("delivery", "stroke") if name in picks]
        return picks.get("stance"), field, cards + super().played_with(told)[2]

    def scene(self, view: View, decision: Decision | None) -> TableScene:
        return scene.draw(self.rules, view, decision)

    def redeal(self, state: GameState, seat: int | None, dice: Dice) -> None:
        state.dice = Dice.named(dice.below(1 << 32), dice.below(1 << 32))
        if state.picked and not self._sees_the_slot(state.table, seat):
            state.picked = dice.choice(DELIVERIES)
