"""Skill Play cards (M13): which die each re-rolls, and when it may be played."""

from typing import Literal

from msgspec import Struct

from cricket_engine.games.cricket_the_game.contest import Flight, contact_of, flight_of, slips_waiting
from cricket_engine.games.cricket_the_game.kit import FACES, Kit
from cricket_engine.games.cricket_the_game.state import Ball

OVERS_A_HAND = 10  # both hands are made up again after this many


class Skill(Struct, frozen=True):
    name: str
    batting: bool
    die: Literal["batter_die", "bowler_die", "distance_die", "bounce_die"]
    text: str


SKILLS = {
    "strike": Skill("Strike", True, "batter_die", "Roll your die again after a bad Miss, or a Block with a slip in."),
    "distance": Skill("Distance", True, "distance_die", "Roll for distance again when a catch is on."),
    "bounce": Skill("Bounce", True, "bounce_die", "Roll for bounce again when that could find the rope."),
    "effort": Skill("Effort Ball", False, "bowler_die", "Roll your 1 again when that could make a wicket chance."),
    "grip": Skill("Grip", False, "distance_die", "Have the distance of a six rolled again."),
    "dive": Skill("Dive", False, "bounce_die", "Have the bounce of a four rolled again."),
}
_BEST_FOR_THE_BATTER = {"bad-miss": 0, "miss": 1, "block": 1, "wide": 2, "strike": 2}


def sides_of(skill: str, ball: Ball) -> int:
    return ball.sides if SKILLS[skill].die == "bowler_die" else len(FACES)


def has_cause(kit: Kit, ball: Ball, skill: str, last_over: bool = False, flight: Flight | None = None) -> bool:
    """Whether a card's moment has come, and a new roll could help.

    In an innings' last over, Strike and Distance may answer any roll that could be bettered.
    """
    if skill == "strike":
        return _strike_could_help(kit, ball, last_over)
    if skill == "effort":
        rolls = range(2, ball.sides + 1) if ball.bowler_die == 1 and not ball.protected else ()
        return ball.contact != "bad-miss" and any(
            contact_of(kit, ball, ball.batter_die, r) == "bad-miss" for r in rolls
        )
    flight = flight or flight_of(kit, ball)
    landing, landings = flight.landings[ball.distance_die], flight.landings.values()
    finishes = flight.finishes[ball.distance_die]
    if skill == "distance":
        if landing.catch and flight.tries and any(other.catch is None for other in landings):
            return True
        return last_over and any(other.zone > landing.zone for other in landings)
    if skill == "grip":
        return finishes[1].boundary == 6 and any(other.zone < landing.zone for other in landings)
    is_four = finishes[ball.bounce_die].boundary == 4
    return is_four == (skill == "dive") and ball.distance_die in flight.four_or_not


def _strike_could_help(kit: Kit, ball: Ball, last_over: bool) -> bool:
    in_danger = (ball.contact == "bad-miss" and not ball.protected) or (ball.contact == "block" and slips_waiting(ball))
    if not (in_danger or last_over):
        return False
    best = contact_of(kit, ball, FACES[-1], ball.bowler_die)
    return _BEST_FOR_THE_BATTER[best] > _BEST_FOR_THE_BATTER[ball.contact]
