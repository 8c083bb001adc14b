"""What a side can be expected to add to its score.

Runs are modelled by their square root, whose spread is much the same with one wicket left as with ten.
"""

from typing import NamedTuple

import numpy as np
from msgspec import Struct

from cricket_engine.forecast.positions import Positions, Whole
from cricket_engine.forecast.regression import Real, Term, Weights, curve, fit, hats, line, total, varying
from cricket_engine.forecast.strength import LEVELS

_SETTLED_AFTER = 12  # balls
_LEVELS = (-7.0, -3.0, 0.0, 3.0)  # rating points
_STRAINS = (0.0, 0.7, 1.3, 1.8, 2.2, 2.6, 3.0, 3.5, 4.0)  # logarithms of the balls left for each wicket
_LENGTHS = (0.7, 1.4, 2.1, 2.8, 3.4, 3.9, 4.3, 4.6, 5.0, 5.4, 6.0)  # logarithms of balls left


class Prospect(NamedTuple):
    """All that the runs to come depend on."""

    balls_left: Real
    wickets_left: Real
    since_wicket: Real
    runs: Real
    balls: Real
    strength: Real
    condition: Whole
    side: Whole

    @classmethod
    def now(cls, at: Positions) -> "Prospect":
        return cls(
            at.balls_left, at.wickets_left, at.since_wicket, at.runs, at.balls, at.strength, at.condition, at.side
        )

    @classmethod
    def unbegun(cls, at: Positions, balls: Real, own: bool) -> "Prospect":
        """An innings of this length by the batting side or, if not its `own`, by the other."""
        none, wickets = np.zeros(len(at)), at.wickets + at.wickets_left
        sides = (at.fresh, at.condition, at.side) if own else (at.reply, at.condition, 1 - at.side)
        return cls(balls, wickets, none, none, none, *sides)


class Setting(Struct, frozen=True):
    """What the learning matches were like."""

    balls: int  # in a full innings; 0 in a timed match
    runs_a_ball: float
    conditions: int
    lopsided: bool  # the two seats play by different rules
    usual: Weights  # strength; and the least and most that were seen, beyond which nothing is known
    least: Weights
    most: Weights

    def edge(self, strength: Real) -> Real:
        """Over the usual strength."""
        edge: Real = np.clip(strength, self.least, self.most) - self.usual
        return edge

    def under_each(self, condition: Whole) -> Real:
        """A column for each pitch or ground, which is 1 in the rows played there."""
        columns: Real = np.equal.outer(condition, np.arange(self.conditions)).astype(float)
        return columns


class Scoring(Struct, frozen=True):
    """An innings runs another course on each pitch or ground: on some it lasts its overs, and on others never does."""

    setting: Setting
    weights: tuple[Weights, ...]  # for each condition, and last for one that is not known

    @classmethod
    def learn(cls, setting: Setting, prospect: Prospect, to_come: Real) -> "Scoring":
        def learned(rows: Whole, near: Weights = ()) -> Weights:
            some = Prospect._make(column[rows] for column in prospect)
            return fit(_terms(setting, some), np.sqrt(to_come[rows]), "log", near=near)

        anywhere = learned(np.arange(len(to_come)))
        each = (learned(np.flatnonzero(prospect.condition == one), anywhere) for one in range(setting.conditions))
        return cls(setting, (*each, anywhere))

    def root(self, prospect: Prospect) -> Real:
        """The mean square root of what is to come."""
        going_on = (prospect.wickets_left > 0) & ((prospect.balls_left > 0) | (not self.setting.balls))
        return np.exp(total(_terms(self.setting, prospect), np.array(self.weights)[prospect.condition])) * going_on

    def roots(self, *prospects: Prospect) -> list[Real]:
        """In one pass, which for a few rows is as quick as one of them alone."""
        joined = Prospect._make(np.concatenate(columns) for columns in zip(*prospects, strict=True))
        return np.split(self.root(joined), len(prospects))


def _terms(setting: Setting, prospect: Prospect) -> list[Term]:
    """No term falls as wickets in hand rise, so the sum cannot."""
    wickets, length = np.log(np.maximum(prospect.wickets_left, 1)), np.log(np.maximum(prospect.balls_left, 1))
    edge = setting.edge(prospect.strength)
    share_left = prospect.balls_left / setting.balls if setting.balls else prospect.wickets_left / 10
    stages = hats(share_left, (0, 0.4, 1))
    terms = [
        line(np.ones(len(length))),
        curve(wickets, np.log([2, 3, 4, 6, 8]).tolist(), 300, rising=True),
        line(np.minimum(prospect.since_wicket / _SETTLED_AFTER, 1) * (1.2 - share_left), rising=True),
        *(Term(column[:, None] * stages, stiffness=30_000) for column in edge.T),
        # A game may let ratings count only so far.
        *(Term(curve(level, _LEVELS, 0).columns * share_left[:, None], doubt=3000) for level in edge[:, LEVELS].T),
        line((prospect.side - 0.5) * setting.lopsided),
    ]
    if setting.balls:
        ahead = (prospect.runs / setting.runs_a_ball - prospect.balls) / setting.balls
        terms += [
            curve(length, _LENGTHS, 100),
            curve(wickets - length, [-strain for strain in reversed(_STRAINS)], 300, rising=True),
            varying(np.clip(ahead, -0.5, 0.5), share_left, (0, 0.5, 1), 300),
        ]
    return terms
