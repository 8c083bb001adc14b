"""A timed match of two innings each: whether there will be time for a result, and whose it would be."""

import numpy as np
from msgspec import Struct

from cricket_engine.forecast.positions import Positions
from cricket_engine.forecast.prospects import Prospect, Scoring, Setting
from cricket_engine.forecast.regression import Real, Term, Weights, curve, fit, line, logistic, total, varying
from cricket_engine.forecast.sample import Sample

_STAGES = (2.0, 4.0, 5.5, 6.5, 7.2, 7.9)  # logarithms of balls left


class Timed(Struct, frozen=True, tag="timed"):
    scoring: Scoring
    span: float  # the balls that the match has time for
    winner: Weights  # given that there is one
    result: Weights

    @classmethod
    def learn(cls, setting: Setting, sample: Sample) -> "Timed":
        at = sample.positions
        going_on = at.wickets_left > 0
        # Later innings are cut short by targets and the clock, the better ones most of all.
        early = going_on & (at.innings < 2)
        scoring = Scoring.learn(setting, Prospect.now(at[early]), sample.runs_to_come[early])
        for_winner, for_result = _terms(scoring, sample.span, at[going_on])
        won, decided = sample.won[going_on], sample.decided[going_on]
        kept = decided > 0
        winner = fit([term._replace(columns=term.columns[kept]) for term in for_winner], won[kept], "logit")
        return cls(scoring, sample.span, winner, fit(for_result, decided, "logit"))

    def chances(self, at: Positions) -> tuple[Real, Real]:
        """That the batting side wins, and that neither does."""
        for_winner, for_result = _terms(self.scoring, self.span, at)
        decided = logistic(total(for_result, self.result))
        return decided * logistic(total(for_winner, self.winner)), 1 - decided


def _terms(scoring: Scoring, span: float, at: Positions) -> tuple[list[Term], list[Term]]:
    none, rate = np.zeros(len(at)), scoring.setting.runs_a_ball
    # Each side bats once in the first two innings and once in the last two, follow-on or not.
    now, again, reply = scoring.roots(
        Prospect.now(at), Prospect.unbegun(at, none, own=True), Prospect.unbegun(at, none, own=False)
    )
    ours, theirs = now**2 + (at.innings < 2) * again**2, (2 - (at.innings + 1) // 2) * reply**2
    margin = at.lead + ours - theirs - 0.5 * (at.innings == 3)
    ahead = margin / np.sqrt(ours + theirs + np.abs(at.lead) + 1) / 5
    # To win, a side must bowl the other out and make as many itself.
    balls_left = np.maximum(span - at.clock, 0.5)
    time_for_us, time_for_them = (
        np.log(balls_left * rate / (bowled + np.clip(bowled - lead, 0, None) + 1))
        for bowled, lead in ((theirs, at.lead), (ours, -at.lead))
    )
    stage, lean = np.log(balls_left), logistic(2 * ahead)
    for_winner = [
        varying(ahead, stage, _STAGES, 300, rising=True),
        line(time_for_us - time_for_them, rising=True),
        line(*((at.innings == number).astype(float) for number in range(4)), doubt=3000),
        line(_bats_last(at) * np.ones(len(at)), doubt=30),
    ]
    sooner = np.maximum(time_for_us, time_for_them)
    likelier = lean * time_for_us + (1 - lean) * time_for_them
    for_result = [
        varying(np.ones(len(at)), stage, _STAGES, 30),
        varying(sooner, stage, _STAGES, 30, rising=True),
        varying(likelier, stage, _STAGES, 30, rising=True),
        curve(sooner, (-1, -0.5, 0, 0.5, 1), 30, rising=True),
    ]
    return for_winner, for_result


def _bats_last(at: Positions) -> Real:
    return np.where(at.innings % 2, 1.0, -1.0)
