"""One innings in prospect: a batting order against an attack, in the conditions of each over."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from cricket_engine.games.stumped.bots.expert.ball_chances import Real, rates_of
from cricket_engine.games.stumped.bots.expert.sides import WICKETS, Sides, at_the_crease
from cricket_engine.games.stumped.bots.expert.tables import Chase, runs_to_come
from cricket_engine.games.stumped.rules.box.components import Field, Intent
from cricket_engine.games.stumped.rules.modifiers import OVERS_A_BALL_LASTS, SUPER_OVER
from cricket_engine.games.stumped.rules.orders import FIELDS, INTENTS
from cricket_engine.play.limited_overs import SUPER_OVER_WICKETS

SETTLED = 100  # balls faced, by which every stage of settling is over
OLD_BALL = OVERS_A_BALL_LASTS // 2  # the over that stands for the whole of a Test innings
_MOST_OUT_OF_STEP = 0.75  # wickets, by which those who are left may be better or worse than their number says


class Contest:
    def __init__(
        self,
        sides: Sides,
        batting: int,
        eleven: Sequence[str],
        fielders: Sequence[str],
        pitch: int | None,
        number: int,
        balls: int | None,
    ) -> None:
        self.sides, self.rules, self.batting = sides, sides.rules, batting
        self.pitch, self.number, self.balls = pitch, number, balls
        self.wickets = SUPER_OVER_WICKETS if number == SUPER_OVER else WICKETS
        self._intents: Sequence[Intent] = INTENTS if self.rules.tactics else ("steady",)
        self._fields: Sequence[Field] = FIELDS if self.rules.tactics else ("balanced",)

        order = sides.batting_order(batting, eleven)[: self.wickets + 1]
        averages = np.array([sides.average[batting][player] for player in order])
        pairs = at_the_crease(averages)
        self._order, self._on_strike = sides.batters(batting, order), pairs / 2
        self.usual_batter = self._on_strike @ self._order  # by wickets down
        self._batting_left = pairs @ averages + [averages[down + 2 :].sum() for down in range(self.wickets)]
        attack = sides.attack(1 - batting, fielders)
        self.usual_bowler = np.array(list(attack.values())) @ sides.bowlers(1 - batting, attack)
        self._stages: dict[int, tuple[Real, Real, Real]] = {}
        self._chases: dict[int, Chase] = {}

    def conditions(self, over: int, overs_today: int, down: int, faced: int) -> Real:
        """The shift and tilt by intent and field, for a batter who has faced so many balls."""
        in_force, where = self.rules.in_force, (self.pitch, self.number, self.balls, over, overs_today, down)
        found, venue = [], self.rules.venue(self.batting)
        for intent in self._intents:
            for field in self._fields:
                modifiers = in_force(*where, intent, field)
                unsettled, tilt = modifiers.after_facing(faced)
                found.append((modifiers.shift + unsettled + venue.shift, tilt + venue.tilt))
        return np.array(found, float).reshape(len(self._intents), len(self._fields), 2)

    def usual_conditions(self, balls_left: int) -> Real:
        """By wickets down, intent and field."""
        return self._stage(balls_left)[0]

    def chances(self, balls_left: int) -> Real:
        return self._stage(balls_left)[1]

    def rates(self, balls_left: int) -> Real:
        return self._stage(balls_left)[2]

    @cached_property
    def runs_to_come(self) -> Real:
        """By balls left and wickets down, in a limited-overs innings."""
        return runs_to_come(self.rates, self.balls or 0)

    def chase(self, target: int) -> Chase:
        if target not in self._chases:
            self._chases[target] = Chase(self.chances, target, can_draw=self.balls is None)
        return self._chases[target]

    def as_good_as(self, down: int, not_out: Iterable[str]) -> float:
        """The wickets down at which the side would usually have as much batting left as these players."""
        if down >= self.wickets or self.number == SUPER_OVER:
            return down
        left = sum(self.sides.average[self.batting][player] for player in not_out)
        alike = float(np.interp(-left, -self._batting_left, range(self.wickets)))
        return min(max(alike, down - _MOST_OUT_OF_STEP), down + _MOST_OUT_OF_STEP)

    @cached_property
    def _settling(self) -> Real:
        """What settling in adds to the conditions, on average over a batter's stay."""
        modifiers = self.rules.in_force(self.pitch, self.number, self.balls, 0, 0, 0, "steady", "balanced")
        stages = np.array([modifiers.after_facing(faced) for faced in range(SETTLED + 1)])
        out = min(self.rules.book.wickets_a_ball, 1)
        return np.asarray(out * (1 - out) ** np.arange(SETTLED + 1) @ (stages - stages[-1]))

    def _stage(self, balls_left: int) -> tuple[Real, Real, Real]:
        over = (self.balls - balls_left) // self.rules.per_over if self.balls else OLD_BALL
        # Overs that are played in the same conditions share one sum of the modifiers.
        key = id(self.rules.in_force(self.pitch, self.number, self.balls, over, over, 0, "steady", "balanced"))
        if key not in self._stages:
            conditions = np.array([self.conditions(over, over, down, SETTLED) for down in range(self.wickets)])
            conditions += self._settling
            each = self.sides.odds.chances(self._order, self.usual_bowler, conditions[..., None, :])
            chances = np.einsum("wb,wifbo->wifo", self._on_strike, each)
            self._stages[key] = conditions, chances, rates_of(chances)
        return self._stages[key]
