"""The `steady` bot: it paces an innings by the balls and wickets left, and a Test by the clock."""

from bisect import bisect
from functools import lru_cache
from math import log

from cricket_engine.games.stumped.rules.match_rules import Rules
from cricket_engine.games.stumped.rules.orders import DECLARE, INTENTS
from cricket_engine.games.stumped.rules.view import StumpedView
from cricket_engine.play.decisions import Decision, Move
from cricket_engine.play.randomness import Dice
from cricket_engine.scoring.overs import BALLS_PER_OVER

# Urgency is a place in INTENTS: 0 is to block, 3 to slog.
BLOCK, STEADY, PUSH, SLOG = 0.0, 1.0, 2.0, 3.0
_BETWEEN_INTENTS = (0.5, 1.5, 2.5)
_TAIL = 6  # wickets down
# By wickets down. Batters rebuild after a collapse, to keep the tail out of it. The tail cannot, and takes its chances.
_TO_SPARE = (9.3, 8.2, 6.6, 4.6, 3.0, 2.0, 2.6, 2.3, 1.3, 0.6, 0.6)
_TWO_SIXES = 12
_TACTICS = {"cautious": -0.4, "balanced": 0.0, "attacking": 0.4}
_WORTH_A_CHANGE = 4  # rating points by which an impact player must be better
_ROUTINE = frozenset({"eleven", "keeper", "toss"})
_ROUTINE_WITHOUT_SUBSTITUTES = _ROUTINE | {"bowler"}


@lru_cache(maxsize=16)
def _urgencies(wickets_a_ball: float, balls: int) -> dict[int, list[float]]:
    """With no target in mind, by balls left and wickets down."""
    # The wickets that the balls left would cost at the book's own pace, against those that can be spared.
    return {
        left: [STEADY + 1.3 * log(0.8 / (left * wickets_a_ball / spare)) for spare in _TO_SPARE]
        for left in range(1, balls + 1)
    }


class Steady:
    def __init__(self, rules: Rules, seat: int) -> None:
        self.rules, self.seat = rules, seat
        self.ratings = rules.ratings[seat]
        self.boldness = _TACTICS[rules.setup.orders[seat].tactic]
        self.runs_a_ball, self.wickets_a_ball = rules.book.runs_a_ball, rules.book.wickets_a_ball
        self.usual_innings = 10 * self.runs_a_ball / self.wickets_a_ball
        self.unhurried = _urgencies(self.wickets_a_ball, (rules.overs or 0) * rules.per_over)
        self.takes_default = _ROUTINE if rules.impact_player else _ROUTINE_WITHOUT_SUBSTITUTES

    def move(self, view: StumpedView, decision: Decision, dice: Dice) -> Move:
        kind = decision.kind
        if kind == "field":
            return self._field(view)
        if kind in ("intent", "face"):
            if view.lead is not None and DECLARE in decision.options and self._runs_short_of_declaring(view) <= 0:
                return DECLARE
            if kind == "intent":
                return INTENTS[bisect(_BETWEEN_INTENTS, self._urgency(view) + self.boldness)]
        elif kind == "bowler" and view.lineups[self.seat].substitutes:
            return self._impact_bowler(view, decision)
        elif kind == "batter":
            return self._batter(view, decision)
        elif kind == "follow_on":
            return self._follow_on(view)
        return decision.default

    def _urgency(self, view: StumpedView) -> float:
        """How hard the batting side should go."""
        if view.balls_left is None:
            return self._urgency_in_a_test(view)
        if view.super_over:
            return SLOG
        urgency = self.unhurried[view.balls_left][view.wickets]
        if view.target is None:
            return urgency
        needed, usual = view.target - view.runs, view.balls_left * self.runs_a_ball
        if view.wickets < _TAIL and needed > usual * (2.6 - 0.15 * view.wickets) + _TWO_SIXES:
            return urgency  # beyond hope, so it bats for its run rate
        chasing = 0.3 * (urgency if urgency < SLOG else SLOG) + 0.7 * (STEADY + 4 * log(needed / usual))
        # An easy chase is no reason to block.
        return chasing if chasing >= STEADY else max(chasing, min(urgency, STEADY))

    def _urgency_in_a_test(self, view: StumpedView) -> float:
        lead, balls = view.lead or 0, max(1, (view.overs_left or 0) * BALLS_PER_OVER)
        in_hand = 10 - view.wickets
        can_bat_it_out = balls * self.wickets_a_ball < 1.6 * in_hand
        if view.target is not None:
            needed = view.target - view.runs
            asked = needed / (balls * self.runs_a_ball)
            within_reach = needed < 0.13 * in_hand * self.usual_innings
            if asked > 1.7 or (asked > 1 and not within_reach):
                return BLOCK if can_bat_it_out else STEADY
            return SLOG if asked > 1.35 else PUSH if asked > 1 or needed < 6 * in_hand else STEADY
        if view.innings == 3 and lead < 0 and can_bat_it_out:
            return BLOCK
        return PUSH if self._runs_short_of_declaring(view) < 0.25 * self.usual_innings else STEADY

    def _runs_short_of_declaring(self, view: StumpedView) -> float:
        lead, overs, usual = view.lead or 0, view.overs_left or 0, self.usual_innings
        gettable = overs * BALLS_PER_OVER * self.runs_a_ball
        caution = 1 - self.boldness / 4
        # Runs come cheaply while batters are left, and the tail's are not worth the time.
        batting_on = 1 + 0.045 * (10 - view.wickets)
        if view.innings == 3:
            if overs < 15:  # too late to bowl anybody out
                return usual
            safe = batting_on * (0.7 * usual + 0.22 * gettable)
            return caution * min(safe, 0.2 * usual + 0.95 * gettable) - lead
        if view.innings == 2:
            return caution * min(0.9 * usual, 0.1 * usual + 0.35 * gettable) - lead
        return caution * batting_on * (0.3 * usual + 0.36 * gettable) - view.runs

    def _field(self, view: StumpedView) -> str:
        """Close in on batters who only want to survive, and spread out for those who must hit."""
        urgency = self._urgency(view) - self.boldness
        if urgency >= 2.5 or (view.balls_left is None and urgency >= PUSH and view.target is None):
            return "defend"
        if view.balls_left is None:
            return "attack" if urgency < 0.5 or view.wickets >= 8 else "balanced"
        return "attack" if urgency < 0.5 and view.wickets >= _TAIL else "balanced"

    def _follow_on(self, view: StumpedView) -> str:
        """With time in hand and a modest lead, a captain rests his bowlers instead."""
        lead, overs = -(view.lead or 0), view.overs_left or 0
        return "enforce" if overs < 220 or lead > 0.95 * self.usual_innings else "bat"

    def _batter(self, view: StumpedView, decision: Decision) -> Move:
        ratings, substitutes = self.ratings, view.lineups[self.seat].substitutes
        if view.super_over:
            return max(decision.options, key=lambda player: ratings[player].bat + ratings[player].tempo)
        # Batting first, a side keeps its change for a bowler unless it has collapsed.
        wanted = view.target is not None or (view.wickets >= 5 and (view.balls_left or 0) > view.balls // 2)
        if wanted and (on_offer := [player for player in substitutes if player in decision.options]):
            best = max(on_offer, key=lambda player: ratings[player].bat)
            if ratings[best].bat >= ratings[decision.options[0]].bat + _WORTH_A_CHANGE:
                return best
        return decision.default

    def _impact_bowler(self, view: StumpedView, decision: Decision) -> Move:
        lineup, ratings = view.lineups[self.seat], self.ratings
        best = min(lineup.substitutes, key=lambda player: ratings[player].bowl)
        sixth = sorted(ratings[player].bowl for player in lineup.fielders)[5]
        wanted = view.target is not None and view.crease.over >= 2 and ratings[best].bowl < sixth
        return best if wanted and best in decision.options else decision.default
