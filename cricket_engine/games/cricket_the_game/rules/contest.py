"""What the dice mean. These rules know only the ball, so play, the odds shown and the bots all read the same ones."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from cricket_engine.games.cricket_the_game.rules import sticky
from cricket_engine.games.cricket_the_game.rules.board import OVER_THE_ROPE, SECTORS, cover_of, layout, sectors_apart
from cricket_engine.games.cricket_the_game.rules.components import MOST_CONFIDENCE, Effect
from cricket_engine.games.cricket_the_game.rules.kit import FACES, Kit
from cricket_engine.games.cricket_the_game.rules.rolls import LADDER, ROLLS, Roll, shifted
from cricket_engine.games.cricket_the_game.rules.state import Ball, Contact

METER_LIMIT = 3
BAD_MISS = 3  # M11, counted from the Block
LIGHT_FOOT_RUN_OUT = ROLLS["5+d6"]  # R58
_METER_MOVES = (2, 0, -1)  # on a match, beside it, and otherwise
METER_MOVE = {match: {stroke: _METER_MOVES[sectors_apart(match, stroke)] for stroke in SECTORS} for match in SECTORS}


def move_meter(meter: int, by: int, situation: str) -> int:
    meter, highest = meter + by, 0 if situation == sticky.PASSPORT else METER_LIMIT
    return highest if meter > highest else -METER_LIMIT if meter < -METER_LIMIT else meter


def take_effect(ball: Ball, effect: Effect, amount: int) -> None:
    """Apply an Over Deck card, or the outcome of its gamble."""
    if effect == "meter":
        ball.meter = move_meter(ball.meter, amount, ball.sticky)
    elif effect == "confidence":
        ball.confidence = max(0, min(MOST_CONFIDENCE, ball.confidence + amount))
    elif effect != "none":
        before = ball.effects  # never changed, since copies of the ball share it
        ball.effects = before | {effect: before.get(effect, 0) + amount} if before else {effect: amount}
        if effect == "no-ball":
            ball.protected = True


def arm(kit: Kit, ball: Ball, attitude: int, suits: bool) -> None:
    """Settle the bowler's die and both bonuses. `suits` says that his style and the pitch suit the delivery."""
    effects, delivery = ball.effects, kit.deliveries[ball.delivery]
    big = (suits or "d8" in effects) and "d6" not in effects and ball.sticky != sticky.EMPTY_TANK
    ball.sides = 8 if big else 6
    ball.bowler_bonus = delivery.bite if ball.stroke == delivery.trap else 0
    ball.batter_bonus = ball.meter + attitude + kit.strokes[ball.stroke].timing + kit.stances[ball.stance].timing
    if "bowl" in effects:
        ball.bowler_bonus += effects["bowl"]
    if "bat" in effects:
        ball.batter_bonus += effects["bat"]


def contact(batter_die: int, bowler_die: int, lead: int, edge: int, wide: int, situation: str) -> Contact:
    """`lead` is the batter's bonus less the bowler's."""
    if bowler_die <= wide:
        return "wide"
    margin = batter_die + lead - bowler_die
    # The closest call goes to the player with more stars.
    if margin >= -edge:
        return "strike"
    if margin >= -1 or batter_die == FACES[-1]:
        return "block"
    if situation == sticky.WIDE_LOAD:
        return "wide"
    return "bad-miss" if -1 - margin >= BAD_MISS else "miss"


def contact_of(kit: Kit, ball: Ball, batter_die: int, bowler_die: int) -> Contact:
    lead, wide = ball.batter_bonus - ball.bowler_bonus, kit.deliveries[ball.delivery].wide
    return contact(batter_die, bowler_die, lead, ball.edge, wide, ball.sticky)


def was_a_close_call(kit: Kit, ball: Ball) -> bool:
    """Whether stars changed what the dice said."""
    return (
        ball.bowler_die > 0 and contact_of(kit, replace(ball, edge=0), ball.batter_die, ball.bowler_die) != ball.contact
    )


def slips_waiting(ball: Ball) -> int:
    return 0 if ball.protected or ball.sticky == sticky.SLIPPERY else layout(ball.field).slips


def tries_at_a_catch(situation: str) -> int:
    return 0 if situation == sticky.FUMBLING else 2 if situation == sticky.BREATHING else 1


def appeal_roll(kit: Kit, ball: Ball) -> Roll | None:
    """The wicket chance after a bad miss."""
    return None if ball.protected else shifted(kit.deliveries[ball.delivery].wicket, ball.effects.get("appeal", 0))


def save_roll(kit: Kit, ball: Ball) -> Roll | None:
    """The chance that the batter's Confidence gets him out of it."""
    return shifted(kit.saves[ball.confidence].save, 0)


def review_roll(kit: Kit, ball: Ball) -> Roll | None:
    """The chance that a review overturns the decision."""
    return shifted(kit.reviews["batting" if ball.dismissal else "bowling"].overturned, 0)


def throw_roll(kit: Kit, ball: Ball) -> Roll | None:
    """The chance that an extra run off a Strike ends in a run-out."""
    return throw_from(kit, layout(ball.field).manned[ball.stroke], ball.stopped, ball.effects.get("throw", 0))


def throw_from(kit: Kit, manned: tuple[int, ...], zone: int, rungs: int) -> Roll | None:
    row = kit.zones[zone]
    return shifted(row.focussed_throw if zone in manned else row.fielded_throw, rungs)


def leg_byes(ball: Ball, kind: Contact) -> int:
    return 1 if "leg-bye" in ball.effects and kind in ("miss", "bad-miss") and ball.sticky != sticky.SHAKEN else 0


class Landing(Struct, frozen=True):
    zone: int
    catch: Roll | None


class Finish(Struct, frozen=True):
    zone: int
    runs: int
    boundary: int
    overthrow: int  # the runs that a wild throw would add
    extra_run: Literal["none", "optional", "forced"]


class Flight(Struct, frozen=True, eq=False):
    """Every way in which one Strike can go, by the faces of its dice."""

    landings: dict[int, Landing]
    finishes: dict[int, dict[int, Finish]]  # by distance die, then bounce die
    four_or_not: frozenset[int]  # the distance faces after which the bounce settles whether it is four
    tries: int  # at each catch
    manned: tuple[int, ...]


def flight_of(kit: Kit, ball: Ball) -> Flight:
    stroke, delivery, effects = kit.strokes[ball.stroke], kit.deliveries[ball.delivery], ball.effects
    carry = stroke.carry + delivery.loose if ball.stroke == delivery.match else stroke.carry
    bounce, lift = stroke.bounce, stroke.lift
    if "carry" in effects:
        carry += effects["carry"]
    if "bounce" in effects:
        bounce += effects["bounce"]
    if "catch" in effects:
        lift += effects["catch"]
    manned = layout(ball.field).manned[ball.stroke]
    return _flight(
        kit, manned, ball.stance == "aggressive", carry, bounce, None if ball.protected else lift, ball.sticky
    )


@lru_cache(maxsize=8192)
def _flight(
    kit: Kit, manned: tuple[int, ...], aggressive: bool, carry: int, bounce: int, lift: int | None, situation: str
) -> Flight:
    landings, finishes = {}, {}
    for face in FACES:
        row = kit.faces[_on_the_die(face + carry)]
        zone = row.aggressive if aggressive else row.defensive
        catchable = lift is not None and zone < OVER_THE_ROPE
        landings[face] = Landing(
            zone, _catch(kit, manned, zone, aggressive, lift or 0, situation) if catchable else None
        )
        finishes[face] = {
            second: _finish(kit, manned, zone, _on_the_die(second + bounce), situation) for second in FACES
        }
    four_or_not = frozenset(face for face in FACES if len({end.boundary == 4 for end in finishes[face].values()}) > 1)
    return Flight(landings, finishes, four_or_not, tries_at_a_catch(situation), manned)


def _on_the_die(total: int) -> int:
    return max(FACES[0], min(FACES[-1], total))


def _catch(kit: Kit, manned: tuple[int, ...], zone: int, aggressive: bool, lift: int, situation: str) -> Roll | None:
    row, cover = kit.zones[zone], cover_of(manned, zone)
    roll = shifted(row.aggressive_catch if aggressive else row.defensive_catch, lift)
    if situation == sticky.GET_UNDER_IT and cover != "open":
        return roll or LADDER[0]
    return roll if cover == "focussed" else None


@lru_cache(maxsize=4096)
def _finish(kit: Kit, manned: tuple[int, ...], landed: int, bounce_face: int, situation: str) -> Finish:
    """The ball runs on from where it landed until a fielder further out cuts it off, unless it finds the gap."""
    row = kit.faces[bounce_face]
    zone = min([landed + row.bounce, OVER_THE_ROPE, *(ahead for ahead in manned if ahead > landed and not row.gap)])
    if situation == sticky.LONG_SHOT:
        zone = min(zone + 1, OVER_THE_ROPE)
    if zone == OVER_THE_ROPE:
        runs = boundary = 6 if landed == OVER_THE_ROPE else 4
        fielded = False
    else:
        fielded, boundary = cover_of(manned, zone) != "open", 0
        runs = kit.zones[zone].runs if fielded else kit.zones[zone].open_runs
    if situation == sticky.SHAKEN:
        return Finish(zone, min(runs, 1), 0, 0, "none")
    if situation == sticky.LIGHT_FOOT and not boundary:
        return Finish(zone, runs, 0, int(fielded), "forced")
    return Finish(zone, runs, boundary, int(fielded), "optional" if fielded else "none")
