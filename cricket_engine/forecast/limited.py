"""Limited overs. A chase is a logistic model; a first innings is that chase, averaged over the totals it may set."""

import numpy as np
from msgspec import Struct
from numpy.polynomial.hermite_e import hermegauss

from cricket_engine.forecast.positions import Positions, Whole
from cricket_engine.forecast.prospects import Prospect, Scoring, Setting
from cricket_engine.forecast.regression import Real, Term, Weights, curve, fit, line, logistic, total, varying
from cricket_engine.forecast.sample import Sample

_DEVIATES, _CHANCES = hermegauss(7)
_A_SIX = 6
_ONE_ROW_IN = 5
_LENGTHS = (0.0, 1.1, 1.8, 2.5, 3.2, 3.9, 4.4, 4.8, 5.7)  # logarithms of balls left


class LimitedOvers(Struct, frozen=True, tag="limited overs"):
    scoring: Scoring
    spread: Weights  # of the square root of the runs to come
    chase: Weights
    correction: Weights  # of a first innings, for what the averaging misses; it fades to nothing by the last ball

    @classmethod
    def learn(cls, setting: Setting, sample: Sample) -> "LimitedOvers":
        at = sample.positions
        going_on = (at.balls_left > 0) & (at.wickets_left > 0)
        first, chasing = going_on & (at.innings == 0), going_on & (at.innings == 1) & (at.runs < at.target)
        prospect, to_come = Prospect.now(at[first]), sample.runs_to_come[first]
        scoring = Scoring.learn(setting, prospect, to_come)
        errors = (np.sqrt(to_come) - scoring.root(prospect)) ** 2
        spread = fit(_spread_terms(setting, prospect), errors, "log")
        chase = fit(_chase_now(scoring, at[chasing]), sample.won[chasing], "logit")
        draft, some = cls(scoring, spread, chase, ()), np.flatnonzero(first)[::_ONE_ROW_IN]
        odds, to_come = draft._averaged(at[some])
        terms = _correction_terms(setting, at.condition[some], odds, to_come)
        return cls(scoring, spread, chase, fit(terms, sample.won[some], "logit", offset=odds))

    def chances(self, at: Positions) -> tuple[Real, Real]:
        """That the batting side wins, with a tie as half; and that the match is drawn, which it cannot be."""
        wins, chasing = np.zeros(len(at)), at.target > 0
        if chasing.any():
            wins[chasing] = self._chasing(at[chasing])
        if not chasing.all():
            wins[~chasing] = self._setting(at[~chasing])
        return wins, np.zeros(len(at))

    def _chasing(self, at: Positions) -> Real:
        needed = at.target - at.runs
        wins = logistic(total(_chase_now(self.scoring, at), self.chase))
        wins = np.where(needed == 1, np.maximum(wins, 0.5), wins)  # the tie is in hand
        return np.where(needed <= 0, 1, np.where((at.balls_left > 0) & (at.wickets_left > 0), wins, (needed == 1) / 2))

    def _setting(self, at: Positions) -> Real:
        odds, to_come = self._averaged(at)
        terms = _correction_terms(self.scoring.setting, at.condition, odds, to_come)
        return logistic(odds + total(terms, self.correction))

    def _averaged(self, at: Positions) -> tuple[Real, Real]:
        """The log odds that the total will be defended, and how much of the innings is still to come."""
        scoring, allowed = self.scoring, at.balls + at.balls_left
        now, reply = Prospect.now(at), Prospect.unbegun(at, allowed, own=False)
        root, expected, answer = scoring.roots(now, Prospect.unbegun(at, allowed, own=True), reply)
        spread = np.exp(total(_spread_terms(scoring.setting, now), self.spread) / 2) * (root > 0)
        totals = at.runs[:, None] + np.maximum(root[:, None] + spread[:, None] * _DEVIATES, 0) ** 2
        needed = at.rain_scale[:, None] * totals + at.rain_extra[:, None] + 1
        surprise = np.sqrt(totals) - expected[:, None]
        each = np.repeat(np.arange(len(at)), len(_DEVIATES))
        replies = Prospect._make(column[each] for column in reply)
        terms = _chase_terms(scoring.setting, replies, answer[each], needed.ravel(), surprise.ravel())
        chased = logistic(total(terms, self.chase)).reshape(totals.shape) @ _CHANCES / _CHANCES.sum()
        chased = np.clip(chased, 1e-6, 1 - 1e-6)
        return np.log((1 - chased) / chased), np.minimum(
            root / expected.clip(1e-6), 1
        ) * allowed / scoring.setting.balls


def _correction_terms(setting: Setting, condition: Whole, odds: Real, to_come: Real) -> list[Term]:
    by_condition = Term(setting.under_each(condition) * to_come[:, None], doubt=50)
    return [line(to_come, doubt=50), line(to_come * odds, doubt=300), by_condition]


def _spread_terms(setting: Setting, prospect: Prospect) -> list[Term]:
    length = np.log(np.maximum(prospect.balls_left, 1))
    return [varying(np.ones(len(length)), length, _LENGTHS, 30), Term(setting.under_each(prospect.condition), doubt=30)]


def _chase_now(scoring: Scoring, at: Positions) -> list[Term]:
    prospect = Prospect.now(at)
    root, expected = scoring.roots(prospect, Prospect.unbegun(at, at.first_balls, own=False))
    return _chase_terms(scoring.setting, prospect, root, at.target - at.runs, np.sqrt(at.first_runs) - expected)


def _chase_terms(setting: Setting, prospect: Prospect, root: Real, needed: Real, surprise: Real) -> list[Term]:
    """No term falls as the runs needed fall or the wickets in hand rise.

    `surprise` is how far the first innings beat what was expected of it, which tells of the pitch.
    """
    balls, needed = np.maximum(prospect.balls_left, 1), np.maximum(needed, 1)
    length, wickets = np.log(balls), np.log(np.maximum(prospect.wickets_left, 1))
    in_hand = root - np.sqrt(needed - 0.5)
    ease = np.log(setting.runs_a_ball * balls / needed)
    pitch = np.clip(surprise, -4, 4) * np.sqrt(balls / setting.balls)
    here = setting.under_each(prospect.condition)
    return [
        varying(np.ones(len(balls)), length, _LENGTHS, 30),
        varying(in_hand, length, _LENGTHS, 300, rising=True),
        curve(in_hand, (-2, -1, 0, 1, 2), 100, rising=True),
        Term(here * in_hand[:, None], rising=True, doubt=100),  # on some grounds a score is surer than on others
        curve(ease, (-1.5, -1.2, -0.8, -0.4, 0, 0.5), 10, rising=True),
        varying(ease, length, _LENGTHS[::2], 10, rising=True),
        line(-np.sqrt(np.maximum(needed - _A_SIX * balls - 1, 0)), rising=True),  # out of reach without extras
        varying(wickets, length, _LENGTHS[::2], 30, rising=True),
        line(pitch, doubt=100),
        line((prospect.side - 0.5) * setting.lopsided),
        # Some grounds suit batting first, and others chasing.
        Term(here * np.sqrt(balls / setting.balls)[:, None], doubt=100),
    ]
