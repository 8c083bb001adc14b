"""One setup, resolved: its options, its squads' ratings and the modifiers that are in force."""

from cricket_engine.formats import Format
from cricket_engine.games.stumped.rules.box.components import Field, Intent
from cricket_engine.games.stumped.rules.cards import Facing, squad_for
from cricket_engine.games.stumped.rules.kit import load_kit
from cricket_engine.games.stumped.rules.modifiers import OVERS_A_BALL_LASTS, USUAL_OVERS, InForce, shared_modifiers
from cricket_engine.games.stumped.rules.venue import Local, local
from cricket_engine.play.setup import Setup
from cricket_engine.scoring import rain
from cricket_engine.scoring.innings import Innings
from cricket_engine.scoring.overs import BALLS_PER_OVER, BALLS_PER_SET

OVERS_A_DAY, OVERS_A_SESSION = 90, 30


class Rules:
    def __init__(self, setup: Setup, format_: Format) -> None:
        options, limited = setup.options, format_.overs is not None
        self.setup = setup
        self.overs = format_.overs
        self.per_over = format_.balls_per_over
        self.in_sets = self.per_over == BALLS_PER_SET  # the Hundred
        self.rating_set = format_.rating_set
        self.printed = setup.rules == "printed"
        self.kit = load_kit(setup.components)
        self.book = self.kit.book(self.rating_set)

        self.pitch = bool(options["pitch"])
        self.rain = bool(options["rain"]) and not (setup.position and setup.position.revised)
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
        self.on_show = True  # if not, par is not kept, nor the readings of balls that take no wicket
        self.match_overs = 2 * self.overs if self.overs else self.days * OVERS_A_DAY
        self.usual_balls = USUAL_OVERS.get(self.rating_set, 0) * BALLS_PER_OVER
        self.resources = rain.resources(self.overs * self.per_over, 0, self.overs) if self.overs else 0  # uncut

        self.charts = [
            squad_for(team, self.rating_set, () if self.printed else (*orders.picked, *orders.substitutes))
            for team, orders in zip(setup.teams, setup.orders, strict=True)
        ]
        home, away = self.charts
        self.squads = home.players, away.players
        self.ratings = home.ratings, away.ratings
        self.hitting = home.hitting[self.realism], away.hitting[self.realism]
        self.bowling = home.bowling[self.realism], away.bowling[self.realism]

        self.match_ups = self.realism and not self.printed
        self._at_home = (0, 0) if setup.at_home is None else (1, -1) if setup.at_home == 0 else (-1, 1)
        self.facings: tuple[dict[str, Facing], dict[str, Facing]] = {}, {}  # those that `facing` has found

        self.modifiers = shared_modifiers(
            self.kit, self.rating_set, self.printed, bool(options["new_ball"]), self.realism, self.tactics
        )

    def in_force(
        self,
        pitch: int | None,
        innings: int,
        balls: int | None,
        over: int,
        overs_today: int,
        down: int,
        intent: Intent,
        field: Field,
    ) -> InForce:
        """What holds for every batter and bowler in one over of an innings of so many balls."""
        if not balls:
            age = overs_today if self.printed else over % OVERS_A_BALL_LASTS
            return self.modifiers.in_force(pitch, innings, age, 0, down, intent, field)
        whole = balls if balls > self.usual_balls else self.usual_balls
        gone = 100 * (whole - balls + self.per_over * over) // whole
        return self.modifiers.in_force(pitch, innings, over, gone, down, intent, field)

    def overs_in(self, innings: Innings) -> int:
        """0 in a Test. A real innings can be a ball over or under, where an umpire miscounted."""
        return (innings.ball_limit + self.per_over - 2) // self.per_over if innings.ball_limit else 0

    def facing(self, batting: int, bowler: str) -> Facing:
        """One side's batters against a bowler of the other's."""
        known = self.facings[batting]
        if bowler not in known:
            action = self.charts[1 - batting].actions[bowler]
            known[bowler] = self.charts[batting].facing(
                action, self.setup.ground, self._at_home[batting], self.realism, self.match_ups
            )
        return known[bowler]

    def venue(self, batting: int) -> Local:
        """What the ground and the home edge add for a side's batters, whoever bowls."""
        return local(self.rating_set, self.setup.ground, self._at_home[batting])

    def match_up(self, batting: int, batter: str, bowler: str) -> tuple[int, int]:
        """The shift and tilt beyond that, from the bowler's action on this ground and against this batter."""
        here, usual = self.facing(batting, bowler)[batter][3], self.venue(batting)
        return here.shift - usual.shift, here.tilt - usual.tilt

    def name(self, side: int, player: str) -> str:
        return self.squads[side][player].name

    def team(self, side: int) -> str:
        return self.setup.teams[side].name
