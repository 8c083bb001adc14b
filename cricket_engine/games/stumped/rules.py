"""One setup, resolved: its options, its squads' ratings and the modifiers that are in force."""

from cricket_engine.formats import Format
from cricket_engine.games.stumped.cards import squad_for
from cricket_engine.games.stumped.kit import load_kit
from cricket_engine.games.stumped.modifiers import USUAL_OVERS, shared_modifiers
from cricket_engine.play.setup import Setup
from cricket_engine.scoring import rain
from cricket_engine.scoring.overs import BALLS_PER_OVER

OVERS_A_DAY, OVERS_A_SESSION = 90, 30


class Rules:
    def __init__(self, setup: Setup, format_: Format) -> None:
        options, limited = setup.options, format_.overs is not None
        self.setup = setup
        self.overs = format_.overs
        self.rating_set = format_.rating_set
        self.printed = setup.rules == "printed"
        self.kit = load_kit(setup.components)
        self.book = self.kit.book(self.rating_set)

        self.pitch = bool(options["pitch"])
        self.rain = bool(options["rain"])
        self.injuries = bool(options["injuries"])
        self.free_hits = limited and bool(options["free_hits"])
        self.super_overs = bool(options["super_overs"])
        self.tactics = bool(options["tactics"])
        self.realism = bool(options["realism"])
        self.printed_limits = bool(options["printed_limits"])
        self.place_fielders = bool(options["place_fielders"])
        self.impact_player = limited and bool(options["impact_player"])
        self.overseas_cap = int(options["overseas_cap"])
        self.days = int(options["days"])
        self.companion = bool(options["companion"])
        self.match_overs = 2 * self.overs if self.overs else self.days * OVERS_A_DAY
        self.usual_balls = USUAL_OVERS.get(self.rating_set, 0) * BALLS_PER_OVER
        self.resources = rain.resources(self.overs * BALLS_PER_OVER, 0, self.overs) if self.overs else 0  # uncut

        self.charts = [
            squad_for(team, self.rating_set, () if self.printed else (*orders.eleven, *orders.substitutes))
            for team, orders in zip(setup.teams, setup.orders, strict=True)
        ]
        self.squads = [chart.players for chart in self.charts]
        self.ratings = [chart.ratings for chart in self.charts]

        self.modifiers = shared_modifiers(
            self.kit, self.rating_set, self.printed, bool(options["new_ball"]), self.realism, self.tactics
        )

    def name(self, side: int, player: str) -> str:
        return self.squads[side][player].name

    def team(self, side: int) -> str:
        return self.setup.teams[side].name
