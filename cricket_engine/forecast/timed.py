"""A timed match of two innings each: whether there will be time for a result, and whose it would be."""

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from cricket_engine.forecast.positions import Positions
from cricket_engine.forecast.prospects import Prospect, Scoring, Setting
from cricket_engine.forecast.regression import Real, Term, Weights, curve, fit, line, logistic, total, varying
from cricket_engine.forecast.sample import Sample

_STAGES = (2.0, 4.0, 5.5, 6.5, 7.2, 7.9)  # logarithms of balls left
_INNINGS = np.arange(4)
_RUNS_IN_A_MATCH = 1200
_SPREAD = 5  # of the runs in an innings, as a multiple of their square root; the weights correct it


class Timed(Struct, frozen=True, tag="timed"):
    scoring: Scoring
    lasting: Scoring  # the same model, of balls to come instead of runs
    span: float  # the balls that the match has time for
    winner: Weights  # given that there is one
    result: Weights

    @classmethod
    def learn(cls, setting: Setting, sample: Sample) -> "Timed":
        at = sample.positions
        going_on = at.wickets_left > 0
        # Later innings are cut short by targets and the clock, the better ones most of all.
        early = going_on & (at.innings < 2)
        scoring, lasting = (
            Scoring.learn(setting, Prospect.now(at[early]), to_come[early])
            for to_come in (sample.runs_to_come, sample.balls_to_come)
        )
        for_winner, for_result = cls(scoring, lasting, sample.span, (), ())._terms(at[going_on])
        won, decided = sample.won[going_on], sample.decided[going_on]
        for_winner = [term._replace(columns=term.columns[decided > 0]) for term in for_winner]
        winner, result = fit(for_winner, won[decided > 0], "logit"), fit(for_result, decided, "logit")
        return cls(scoring, lasting, sample.span, winner, result)

    def chances(self, at: Positions) -> tuple[Real, Real]:
        """That the batting side wins, and that neither does."""
        for_winner, for_result = self._terms(at)
        decided = logistic(total(for_result, self.result))
        return decided * logistic(total(for_winner, self.winner)), 1 - decided

    def _terms(self, at: Positions) -> tuple[list[Term], list[Term]]:
        """The first of each list read the same from either side, and the rest mend what they miss in each innings."""
        ours = (_INNINGS - at.innings[:, None]) % 2 == 0  # unless there is a follow-on, which changes only the order
        runs, balls = _to_come(self.scoring, at, ours), _to_come(self.lasting, at, ours)
        our_runs, their_runs, our_balls, their_balls = (
            (to_come * side).sum(1) for to_come in (runs, balls) for side in (ours, ~ours)
        )
        spread = _SPREAD * np.sqrt(our_runs + their_runs + np.abs(at.lead) + 1)
        ahead = (at.lead + our_runs - their_runs) / spread
        # To win, a side must bowl the other out and make as many itself.
        balls_left, pace = np.maximum(self.span - at.clock, 0.5), (balls.sum(1) + 1) / (runs.sum(1) + 1)
        time_for_us = np.log(balls_left / (their_balls + pace * np.maximum(their_runs - at.lead, 0) + 1))
        time_for_them = np.log(balls_left / (our_balls + pace * np.maximum(our_runs + at.lead, 0) + 1))
        stage, lean = np.log(balls_left), logistic(2 * ahead)
        innings = np.equal.outer(at.innings, _INNINGS).astype(float)
        pitch = self.scoring.setting.under_each(at.condition) * (balls_left / self.span)[:, None]
        edge = self.scoring.setting.edge(at.fresh) - self.scoring.setting.edge(at.reply)
        for_winner = [
            varying(ahead, stage, _STAGES, 1000, rising=True),
            line(time_for_us - time_for_them, rising=True),
            Term(np.where(ours, runs, -runs) / spread[:, None], doubt=100),  # as the pitch wears
            Term(edge * np.sqrt((our_runs + their_runs) / _RUNS_IN_A_MATCH)[:, None], doubt=10_000),
            Term(innings, doubt=30),
        ]
        sooner, likelier = np.maximum(time_for_us, time_for_them), lean * time_for_us + (1 - lean) * time_for_them
        for_result = [
            varying(np.ones(len(at)), stage, _STAGES, 30),
            varying(sooner, stage, _STAGES, 30, rising=True),
            varying(likelier, stage, _STAGES, 30, rising=True),
            curve(sooner, (-1, -0.5, 0, 0.5, 1), 30, rising=True),
            Term(pitch, doubt=100),
            # A side that is well ahead forces the pace, and one that is behind plays for time.
            *(
                Term(innings * values[:, None], doubt=30)
                for values in (np.ones(len(at)), np.minimum(np.abs(ahead), 4), time_for_us, time_for_them)
            ),
        ]
        return for_winner, for_result


def _to_come(model: Scoring, at: Positions, ours: NDArray[np.bool_]) -> Real:
    """In each of the four innings, if it is played out."""
    none = np.zeros(len(at))
    prospects = Prospect.now(at), Prospect.unbegun(at, none, own=True), Prospect.unbegun(at, none, own=False)
    now, again, reply = (root[:, None] ** 2 for root in model.roots(*prospects))
    later = _INNINGS - at.innings[:, None]
    return np.where(later > 0, np.where(ours, again, reply), now * (later == 0))
