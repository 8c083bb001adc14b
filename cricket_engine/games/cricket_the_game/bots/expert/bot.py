"""The expert's answer to each question."""

from bisect import bisect
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from cricket_engine.games.cricket_the_game.bots.expert import endings
from cricket_engine.games.cricket_the_game.bots.expert.chances import METERS, payoffs
from cricket_engine.games.cricket_the_game.bots.expert.duel import picks, scaled
from cricket_engine.games.cricket_the_game.bots.expert.endings import IF_HE_RUNS, IF_HE_STAYS, OUT, SAFE, Array
from cricket_engine.games.cricket_the_game.bots.expert.fields import best_field
from cricket_engine.games.cricket_the_game.bots.expert.outlook import Outlook
from cricket_engine.games.cricket_the_game.bots.expert.plan import typical
from cricket_engine.games.cricket_the_game.bots.expert.selection import BALLS_A_WICKET, as_batter, best_eleven
from cricket_engine.games.cricket_the_game.bots.expert.skill_card_worth import worth_in_hand
from cricket_engine.games.cricket_the_game.bots.expert.tempo import worth_at_price
from cricket_engine.games.cricket_the_game.bots.guess import Mix, acquaintance, as_read
from cricket_engine.games.cricket_the_game.bots.rulebook import tries_an_extra_run
from cricket_engine.games.cricket_the_game.bots.steady import PAR_RUNS_A_BALL, TACTICS
from cricket_engine.games.cricket_the_game.rules.ball import PICKS_ON_SHOW
from cricket_engine.games.cricket_the_game.rules.ball_odds import after_effect, gamble_worth, matchup
from cricket_engine.games.cricket_the_game.rules.board import SECTORS
from cricket_engine.games.cricket_the_game.rules.components import DELIVERIES, STANCES, Effect
from cricket_engine.games.cricket_the_game.rules.contest import throw_roll
from cricket_engine.games.cricket_the_game.rules.kit import PASS
from cricket_engine.games.cricket_the_game.rules.match_rules import Rules
from cricket_engine.games.cricket_the_game.rules.moves import STROKES
from cricket_engine.games.cricket_the_game.rules.skills import OVERS_A_HAND, SKILLS
from cricket_engine.games.cricket_the_game.rules.state import Ball, View
from cricket_engine.play.decisions import Decision, Move
from cricket_engine.play.randomness import Dice
from cricket_engine.scoring.overs import BALLS_PER_OVER

# An over is planned at one of these prices in runs for a wicket, so that a solved field is met again.
_PRICES = (0.5, 3.0, 6.0, 10.0, 18.0, 50.0)
_PRICE_STEPS = (1.5, 4.5, 8.0, 13.5, 30.0)
# The more trust, the better a bluff pays.
_MOST_TRUST_IN_A_HABIT = 0.3  # of the latest picks
_MOST_TRUST_IN_THE_TALLY = 0.4  # of the innings
_FURTHEST_STAKES = 12  # balls ahead, at which a card kept is valued
_NO_GAIN = 1e-12
_AS_GOOD_AS_OVER = 0.002
_STROKE_MOVES = tuple(STROKES)


class ExpertBot:
    def __init__(self, rules: Rules, seat: int) -> None:
        self.rules, self.kit, self.seat = rules, rules.kit, seat
        self.caution = TACTICS[rules.orders[seat].tactic]

    def move(self, view: View, decision: Decision, dice: Dice) -> Move:
        kind, ball = decision.kind, view.table.ball
        if kind == "toss":
            return "field"  # the pitch does not wear, and a chase knows what it needs
        if kind == "batter":
            cards = [self.rules.batter(view.table, player) for player in decision.options]
            return max(cards, key=as_batter).id
        if kind == "eleven":
            return best_eleven(self.rules, self.seat, view.table.pitch)
        if kind in ("review", "their-bowler", "their-skill"):
            return decision.default  # a second chance to review seldom comes
        outlook = Outlook(self.rules, view, self.seat)
        if kind in ("stroke", "delivery"):
            return self._pick(outlook, kind == "stroke", dice)
        if kind == "bowler":
            return self._bowler(outlook, decision.options)
        if kind == "field":
            return self._field(outlook)
        if kind == "express":
            return "refuse" if _AS_GOOD_AS_OVER < outlook.chance < 1 - _AS_GOOD_AS_OVER else "agree"
        assert ball is not None
        if kind == "gamble":
            return self._gamble(outlook, ball, decision.options)
        return self._skill(outlook, ball) if kind == "skill" else self._run(outlook, ball)

    def _outcomes(self, outlook: Outlook, no_ball: bool) -> Array:
        """By meter and outcome. A manager's tactic makes a wicket seem dearer or cheaper than it is."""
        worths = outlook.worths(no_ball)
        dearer = self.caution if outlook.view.table.batting == self.seat else 1 / self.caution
        worths[:, OUT] += (dearer - 1) * (worths[:, OUT] - worths[:, SAFE])
        return worths

    def _worths(self, outlook: Outlook, no_ball: bool = False) -> Array:
        """By meter and ending."""
        outcomes, view = self._outcomes(outlook, no_ball), outlook.view
        stays, runs = outcomes @ IF_HE_STAYS.T, outcomes @ IF_HE_RUNS.T
        if outlook.duel == "random-stroke":
            return runs if tries_an_extra_run(self.rules.format, view.balls_left, view.wickets) else stays
        better: Array = np.maximum(stays, runs)
        return better

    def _pick(self, outlook: Outlook, batting: bool, dice: Dice) -> str:
        view = outlook.view
        at = matchup(self.rules, view)
        style, pitch = self.kit.same_dice[at.style, at.pitch]
        at = replace(at, style=style, pitch=pitch)
        table = payoffs(self.kit, at, self._worths(outlook))
        if batting and view.picked:
            return _STROKE_MOVES[scaled(table[:, DELIVERIES.index(view.picked)]).argmax()]
        if outlook.duel == "guess":
            table = _allowing_for_habits(table, view, batting)
        mix = Mix.of(picks(self.kit, outlook.duel, table, at.confidence).sum(axis=int(batting)).tolist())
        return (_STROKE_MOVES if batting else DELIVERIES)[mix.picks[bisect(mix.bounds, dice.fraction())]]

    def _price(self, outlook: Outlook) -> float:
        run, wicket = outlook.stakes(BALLS_PER_OVER // 2)
        return _PRICES[sum(wicket / self.caution > step * run for step in _PRICE_STEPS)]

    def _bowler(self, outlook: Outlook, options: Sequence[str]) -> str:
        """Whoever is hardest for this pair; among equals, the freshest."""
        view, field = outlook.view, typical(self.kit, self.rules.format).field
        price, pair = self._price(outlook), (view.crease.striker, view.crease.non_striker)

        def conceded(bowler: str) -> float:
            balls = (replace(outlook.facing(batter, bowler), field=field) for batter in pair)
            return sum(worth_at_price(self.kit, at, outlook.duel, price) for at in balls)

        return min(options, key=lambda bowler: (conceded(bowler), view.table.bowled[bowler]))

    def _field(self, outlook: Outlook) -> list[str]:
        crease = outlook.view.crease
        pair = {
            replace(outlook.facing(one, crease.bowler), field=(), edge=0)
            for one in (crease.striker, crease.non_striker)
        }
        batters = tuple(sorted(pair, key=lambda at: (at.attitude, at.confidence)))
        return list(best_field(self.kit, self.rules.format, batters, outlook.duel, self._price(outlook)))

    def _run(self, outlook: Outlook, ball: Ball) -> str:
        throw = throw_roll(self.kit, ball)
        assert throw is not None
        call, worths = endings.call(ball.runs, throw), self._outcomes(outlook, "no-ball" in ball.effects)
        return "run" if (IF_HE_RUNS[call] - IF_HE_STAYS[call]) @ worths[METERS.index(ball.meter)] > _NO_GAIN else "stay"

    def _skill(self, outlook: Outlook, ball: Ball) -> str:
        view, skill = outlook.view, outlook.view.table.skill
        worths = self._worths(outlook, "no-ball" in ball.effects)[METERS.index(ball.meter)]
        faces = endings.by_face(self.kit, ball, skill) @ worths
        gain = (faces.mean() - faces[getattr(ball, SKILLS[skill].die) - 1]) * (1 if SKILLS[skill].batting else -1)
        # The card is of use until hands are made up again, or the innings ends.
        balls = min((OVERS_A_HAND - view.crease.over % OVERS_A_HAND) * BALLS_PER_OVER - view.crease.ball, outlook.balls)
        balls = min(balls, BALLS_A_WICKET * view.wickets_left)
        if view.target and view.target > view.runs:
            balls = min(balls, round((view.target - view.runs) / PAR_RUNS_A_BALL))
        kept = worth_in_hand(
            self.kit, self.rules.format, skill, balls - 1, *outlook.stakes(min(balls // 2, _FURTHEST_STAKES))
        )
        return skill if gain > kept + _NO_GAIN else PASS

    def _gamble(self, outlook: Outlook, ball: Ball, options: Sequence[str]) -> str:
        table, usual = outlook.view.table, self._worths(outlook)

        def worth(effect: Effect, amount: int) -> float:
            after = after_effect(self.rules, table, ball, effect, amount)
            worths = self._worths(outlook, True) if "no-ball" in after.effects else usual
            return float(endings.before_the_dice(self.kit, after) @ worths[METERS.index(after.meter)])

        found = scaled(np.array([gamble_worth(self.kit, option, worth) for option in options]))
        return options[int(found.argmax() if table.batting == self.seat else found.argmin())]


def _allowing_for_habits(table: Array, view: View, batting: bool) -> Array:
    """The game against an opponent who repeats a recent pick, or picks as he has all innings, or else plays his best.

    The more his picks have been alike, the likelier is the repeat. The last part keeps down what a bluff can win.
    """
    recent, habits = view.table.recent, view.table.habits
    if len(recent) < 2:
        return table
    if batting:
        seen = [DELIVERIES.index(delivery) for delivery, _, _ in recent]
        likely = list(as_read(habits.deliveries, DELIVERIES))
    else:
        seen = [_STROKE_MOVES.index(f"{sector}:{stance}") for _, sector, stance in recent]
        by_sector = as_read(habits.sectors, SECTORS)
        likely = [times * (stance == recent[-1][2]) for stance in STANCES for times in by_sector]
    known = _MOST_TRUST_IN_THE_TALLY * acquaintance(habits.balls)
    usual = np.average(table, axis=int(batting), weights=likely, keepdims=True)
    alike = sum(seen.count(pick) - 1 for pick in seen) / (PICKS_ON_SHOW * (PICKS_ON_SHOW - 1))
    trust = _MOST_TRUST_IN_A_HABIT * alike
    habit = table.take(seen, axis=int(batting)).mean(axis=int(batting), keepdims=True)
    mixed: Array = (1 - trust - known) * table + trust * habit + known * usual
    return mixed
