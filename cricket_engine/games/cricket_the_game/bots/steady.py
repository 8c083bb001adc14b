"""The `steady` bot. It puts a price in runs on a wicket, and weighs every choice by the exact odds."""

from bisect import bisect
from collections.abc import Callable, Sequence
from functools import lru_cache

from msgspec.structs import replace

from cricket_engine.games.cricket_the_game.bots.guess import (
    METER_WORTH,
    Guess,
    Mix,
    acquaintance,
    as_read,
    best_guess,
    best_reply,
)
from cricket_engine.games.cricket_the_game.rules.ball_odds import (
    Matchup,
    after_effect,
    before_the_dice,
    gamble_worth,
    with_and_without,
)
from cricket_engine.games.cricket_the_game.rules.board import SECTORS, Field
from cricket_engine.games.cricket_the_game.rules.components import DELIVERIES, STANCES, STYLES, Effect
from cricket_engine.games.cricket_the_game.rules.contest import throw_roll
from cricket_engine.games.cricket_the_game.rules.kit import COINS, PASS, Kit
from cricket_engine.games.cricket_the_game.rules.match_rules import PERSON, Rules
from cricket_engine.games.cricket_the_game.rules.moves import STROKES, stance_by_confidence
from cricket_engine.games.cricket_the_game.rules.skills import OVERS_A_HAND, SKILLS
from cricket_engine.games.cricket_the_game.rules.state import Ball, View
from cricket_engine.play.decisions import Decision, Move
from cricket_engine.play.randomness import Dice
from cricket_engine.scoring.overs import BALLS_PER_OVER

# Prices are rounded to one of these, so that a solved guess is met again.
_PRICES = (1.0, 4.0, 8.0, 14.0, 26.0)
_PRICE_STEPS = (2.5, 6.0, 11.0, 19.0)
_PRICE_FOR_A_BALL_A_WICKET = 1.45
PAR_RUNS_A_BALL = 1.35
_USUAL_CONFIDENCE = 1
_MOST_COMFORT = 2.5  # par over the rate required
TACTICS = {"cautious": 1.6, "balanced": 1.0, "attacking": 0.6}
_SKILL_GAIN_WANTED = 0.25  # runs, for each over in which a better moment could come
_MOST_BY_HABIT = 0.9  # of its picks
_FOUND_OUT_SHARE, _FOUND_OUT_BY = 0.25, 2  # luck alone outguesses it on a fifth of the balls
_STROKE_MOVES = tuple(STROKES)
_ROW = {stance: {sector: _STROKE_MOVES.index(f"{sector}:{stance}") for sector in SECTORS} for stance in STANCES}


_BallKey = tuple[int, int, bool, int]  # the batter's Attitude, the meter, a free hit and the place in _PRICES


class _Guesses(dict[_BallKey, Guess]):
    """Those for one field and bowler, each solved when it is first wanted."""

    def __init__(self, kit: Kit, field: Field, style: str, pitch: str, sticky: str) -> None:
        self.kit, self.over = kit, Matchup(field, style, pitch, 0, _USUAL_CONFIDENCE, 0, 0, sticky)

    def __missing__(self, key: _BallKey) -> Guess:
        attitude, meter, free_hit, price = key
        at = replace(self.over, attitude=attitude, meter=meter, free_hit=free_hit)
        self[key] = best_guess(self.kit, at, _PRICES[price])
        return self[key]


_guesses_for = lru_cache(maxsize=256)(_Guesses)


class SteadyBot:
    takes_default = ("eleven", "toss", "batter", "review", "their-bowler", "their-skill")

    def __init__(self, rules: Rules, seat: int) -> None:
        self.rules, self.kit, self.seat = rules, rules.kit, seat
        self.caution = TACTICS[rules.orders[seat].tactic]
        # Under solo rules the opponent's picks are known to be random, and can be played against.
        self.against_the_script = rules.solo and seat == PERSON
        # The guesses of the over that it was last asked about, to save looking them up for each ball.
        self._over: tuple[object, ...] = ()
        self._guess_for: Callable[[_BallKey], Guess]

    def move(self, view: View, decision: Decision, dice: Dice) -> Move:
        kind = decision.kind
        if kind == "stroke":
            return self._stroke(view, self._guess(view), dice)
        if kind == "delivery":
            return self._delivery(view, self._guess(view), dice)
        ball = view.table.ball
        if kind == "run" and ball:
            return self._run(view, ball)
        if kind == "bowler":
            return self._bowler(view, decision.options)
        if kind == "field":
            style, pitch = self.kit.same_dice[self.rules.style(view.table, view.crease.bowler), view.table.pitch]
            price = _PRICES[bisect(_PRICE_STEPS, self.price(view))]
            return list(_best_field(self.kit, self.rules.format, style, pitch, price))
        if kind == "skill" and ball:
            return self._skill(view, ball)
        if kind == "gamble" and ball:
            return self._gamble(view, ball, decision.options)
        return "agree" if kind == "express" else decision.default

    def _guess(self, view: View) -> Guess:
        """For the matchup less its finer points, so that there are few to solve."""
        table, crease = view.table, view.crease
        over = table.field, table.batting, crease.bowler, table.pitch, table.sticky
        if over != self._over:
            dice = self.kit.same_dice[self.rules.fielder(table, crease.bowler).kind, table.pitch]
            self._over, self._guess_for = over, _guesses_for(self.kit, table.field, *dice, table.sticky).__getitem__
        attitude = self.rules.cards[table.batting][crease.striker].attitude
        return self._guess_for((attitude, table.meter, crease.free_hit, bisect(_PRICE_STEPS, self.price(view))))

    def price(self, view: View) -> float:
        """What a wicket costs the batting side: more with many balls to last, and less when far behind the rate."""
        needed = None if view.target is None else view.target - view.runs
        balls = view.balls_left or needed or 0
        price = _PRICE_FOR_A_BALL_A_WICKET * balls / view.wickets_left
        if needed is not None:
            if needed > 0:
                comfort = PAR_RUNS_A_BALL * balls / needed
                price *= (comfort if comfort < _MOST_COMFORT else _MOST_COMFORT) ** 2
            else:
                price *= _PRICES[-1]
            if view.wickets_left == 1:  # the last wicket loses everything
                price = max(price, 2 * min(balls - 1, _PRICES[2]) * min(1, balls / max(needed, 1)))
        return price * self.caution if view.table.batting == self.seat else price / self.caution

    def _stroke(self, view: View, guess: Guess, dice: Dice) -> str:
        habits = view.table.habits
        if view.picked is not None:
            worths = [row[DELIVERIES.index(view.picked)] for row in guess.payoffs]
        elif self.against_the_script:
            worths = [sum(row) for row in guess.payoffs]
        elif (drawn := _drawn(guess.strokes, habits.balls, habits.trapped, dice)) is not None:
            return _STROKE_MOVES[drawn]
        else:
            likely = as_read(habits.deliveries, DELIVERIES)
            return _STROKE_MOVES[best_reply(guess.strokes.picks, guess.stroke_gains, likely)]
        return _STROKE_MOVES[worths.index(max(worths))]

    def _delivery(self, view: View, guess: Guess, dice: Dice) -> str:
        if self.against_the_script:
            return self._delivery_to_the_script(view, guess)
        table = view.table
        if (drawn := _drawn(guess.deliveries, table.habits.balls, table.habits.read, dice)) is not None:
            return DELIVERIES[drawn]
        likely, in_his_stance = as_read(table.habits.sectors, SECTORS), guess.delivery_gains[table.recent[-1][2]]
        return DELIVERIES[best_reply(guess.deliveries.picks, in_his_stance, likely)]

    def _delivery_to_the_script(self, view: View, guess: Guess) -> str:
        stance = stance_by_confidence(view.table.confidence[view.crease.striker])
        rows = {sector: guess.payoffs[_ROW[stance][sector]] for sector in SECTORS}

        def conceded(column: int) -> float:
            matched = rows[self.kit.deliveries[DELIVERIES[column]].match]
            return matched[column] + sum(row[column] for row in rows.values())

        return DELIVERIES[min(range(len(DELIVERIES)), key=conceded)]

    def _bowler(self, view: View, options: Sequence[str]) -> str:
        """Those whom the pitch gives most D8s, and who have most stars; among equals, the freshest."""
        table, cards, big_dice = view.table, self.rules.cards[self.seat], _big_dice(self.kit, view.table.pitch)
        merits = [(big_dice[cards[one].kind] + cards[one].bowling_stars, -table.bowled[one]) for one in options]
        return options[merits.index(max(merits))]

    def _run(self, view: View, ball: Ball) -> str:
        roll = throw_roll(self.kit, ball)
        risk = roll.chance if roll else 0
        must = view.balls_left == 1 and view.target is not None and view.runs + ball.runs < view.target
        at_stake = self.price(view) + (METER_WORTH * ball.meter if ball.meter > 0 else 0)
        return "run" if must or 1 - risk > risk * (at_stake + 1) else "stay"

    def _skill(self, view: View, ball: Ball) -> str:
        skill, price = view.table.skill, self.price(view)
        played, kept = with_and_without(self.kit, ball, skill)
        gain = (played.worth(price) - kept.worth(price)) * (1 if SKILLS[skill].batting else -1)
        overs_left: float = OVERS_A_HAND - view.crease.over % OVERS_A_HAND
        if view.balls_left is not None:
            overs_left = min(overs_left, view.balls_left / BALLS_PER_OVER)
        return skill if gain > _SKILL_GAIN_WANTED * overs_left**0.7 else PASS

    def _gamble(self, view: View, ball: Ball, options: Sequence[str]) -> str:
        table, price = view.table, self.price(view)

        def worth(effect: Effect, amount: int) -> float:
            after = after_effect(self.rules, table, ball, effect, amount)
            to_batter = before_the_dice(self.kit, after).worth(price) + METER_WORTH * after.meter
            return to_batter if table.batting == self.seat else -to_batter

        return max(options, key=lambda option: gamble_worth(self.kit, option, worth))


def _drawn(mix: Mix, balls: int, outguessed: int, dice: Dice) -> int | None:
    """A pick from the mix, or None when it is time to answer the opponent's habits instead.

    That answer is also one of the mix's picks, so it costs nothing against an opponent who mixes perfectly. But it can
    be foreseen, so it is given up against one who has been foreseeing it.
    """
    found_out = outguessed > _FOUND_OUT_SHARE * balls + _FOUND_OUT_BY
    fraction = dice.fraction() if found_out else dice.fraction() / (1.0 - _MOST_BY_HABIT * acquaintance(balls))
    return mix.picks[bisect(mix.bounds, fraction)] if fraction < 1.0 else None


@lru_cache(maxsize=64)
def _big_dice(kit: Kit, pitch: str) -> dict[str, int]:
    """By style."""
    return {style: sum((style, delivery, pitch) in kit.big_die for delivery in DELIVERIES) for style in STYLES}


@lru_cache(maxsize=512)
def _best_field(kit: Kit, format_key: str, style: str, pitch: str, price: float) -> Field:
    """Of the format's six set fields, the one that gives least to an ordinary batter."""
    fields = [kit.fields[format_key, any_style, coin] for any_style in STYLES for coin in COINS]
    return min(
        fields, key=lambda field: best_guess(kit, Matchup(field, style, pitch, 1, _USUAL_CONFIDENCE, 0), price).worth
    )
