"""Exact odds for a ball at any stage, if nobody chooses to play a card, review, gamble or try an extra run."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import repeat
from operator import mul

from msgspec import Struct
from msgspec.structs import astuple, replace

from cricket_engine.games.cricket_the_game.rules import sticky
from cricket_engine.games.cricket_the_game.rules.board import Field, Sector, layout
from cricket_engine.games.cricket_the_game.rules.components import Delivery, Effect, Stance
from cricket_engine.games.cricket_the_game.rules.contest import (
    LIGHT_FOOT_RUN_OUT,
    METER_MOVE,
    Finish,
    Flight,
    appeal_roll,
    arm,
    contact,
    flight_of,
    leg_byes,
    move_meter,
    save_roll,
    slips_waiting,
    take_effect,
    throw_from,
    tries_at_a_catch,
)
from cricket_engine.games.cricket_the_game.rules.kit import FACES, PASS, Kit
from cricket_engine.games.cricket_the_game.rules.match_rules import Rules
from cricket_engine.games.cricket_the_game.rules.rolls import ROLLS, SLIP_CATCH, Roll
from cricket_engine.games.cricket_the_game.rules.skills import SKILLS, contacts_by_face
from cricket_engine.games.cricket_the_game.rules.state import Ball, Contact, PublicState, View

_Effects = tuple[tuple[str, int], ...]
_AFTER_A_MISS = frozenset({"appeal", "leg-bye", "stumping", "bat-pad", "no-ball"})
_Columns = list[tuple[float, ...]]  # each field of many Odds
_UNSTRUCK: tuple[Contact, ...] = ("block", "miss", "bad-miss", "wide")


class Odds(Struct, frozen=True, gc=False):
    runs: float = 0  # on average
    out: float = 0
    boundary: float = 0

    def worth(self, price: float) -> float:
        """To the batting side, when a wicket costs `price` runs."""
        return self.runs - price * self.out


class Matchup(Struct, frozen=True, gc=False):
    """All that shapes the guess before a ball."""

    field: Field
    style: str
    pitch: str
    attitude: int
    confidence: int
    meter: int
    edge: int = 0
    sticky: str = ""
    free_hit: bool = False


def matchup(rules: Rules, view: View) -> Matchup:
    table, crease = view.table, view.crease
    batter, bowler = rules.at_the_wicket(table, crease)
    return Matchup(
        table.field, bowler.kind, table.pitch, batter.attitude, table.confidence[batter.id], table.meter,
        rules.edge(table, batter, bowler), table.sticky, crease.free_hit,
    )  # fmt: skip


def imagined(
    kit: Kit, at: Matchup, delivery: Delivery, stroke: Sector, stance: Stance, effect: Effect = "none", amount: int = 0
) -> Ball:
    """The ball as it would stand before the dice, after an Over Deck card with this effect."""
    meter = move_meter(at.meter, METER_MOVE[kit.deliveries[delivery].match][stroke], at.sticky)
    ball = Ball(
        "", "", delivery, stroke, stance, at.field, at.sticky, at.confidence, at.free_hit, at.edge, at.meter, meter
    )
    if effect != "none":
        take_effect(ball, effect, amount)
    arm(kit, ball, at.attitude, (at.style, delivery, at.pitch) in kit.big_die)
    return ball


@lru_cache(maxsize=8192)
def before_the_card(kit: Kit, at: Matchup, delivery: Delivery, stroke: Sector, stance: Stance) -> Odds:
    """Over every card of the Over Deck.

    A matchup seldom comes again. What shapes the dice does, and so does what follows them, so each is kept apart.
    """
    ball = imagined(kit, at, delivery, stroke, stance)
    contest = _Contest((delivery, ball.sides, ball.batter_bonus - ball.bowler_bonus, ball.meter, at.edge, at.sticky))
    contest.example = at, delivery, stroke, stance
    plain = Matchup(at.field, "", "", 0, 0, 0, 0, at.sticky, at.free_hit)
    slips = Matchup(at.field[: layout(at.field).slips], "", "", 0, at.confidence, 0, 0, at.sticky, at.free_hit)
    strikes, beaten = _contacts_by_card(kit, contest)[0], _unless_struck(kit, contest, slips, delivery)
    runs, out, boundary = _struck_by_card(kit, plain, delivery, stroke, stance)
    return Odds(
        sum(map(mul, strikes, runs)) + beaten.runs,
        sum(map(mul, strikes, out)) + beaten.out,
        sum(map(mul, strikes, boundary)) + beaten.boundary,
    )


def _balls_by_card(kit: Kit, at: Matchup, delivery: Delivery, stroke: Sector, stance: Stance) -> list[Ball]:
    return [imagined(kit, at, delivery, stroke, stance, *effect) for effect in _over_deck(kit)]


class _Contest(tuple[object, ...]):
    """A key for a cache: all that shapes the dice, with any one ball that has them."""

    example: tuple[Matchup, Delivery, Sector, Stance]


@lru_cache(maxsize=8192)
def _unless_struck(kit: Kit, contest: _Contest, slips: Matchup, delivery: Delivery) -> Odds:
    others = _contacts_by_card(kit, contest)[1]
    return Odds(*[sum(map(mul, others, column)) for column in _beaten_by_card(kit, slips, delivery)])


@lru_cache(maxsize=4096)
def _contacts_by_card(kit: Kit, contest: _Contest) -> tuple[Sequence[float], Sequence[float]]:
    """The chance of each card with a Strike, and of each card with each other contact."""
    strikes, others = array("d"), array("d")
    for ball, chance in zip(_balls_by_card(kit, *contest.example), _over_deck(kit).values(), strict=True):
        contacts = dict(_contacts_after_the_card(kit, ball))
        strikes.append(chance * contacts.get("strike", 0))
        others.extend([chance * contacts.get(kind, 0) for kind in _UNSTRUCK])
    return strikes, others


@lru_cache(maxsize=4096)
def _struck_by_card(kit: Kit, at: Matchup, delivery: Delivery, stroke: Sector, stance: Stance) -> _Columns:
    return _columns(after_contact(kit, ball, "strike") for ball in _balls_by_card(kit, at, delivery, stroke, stance))


@lru_cache(maxsize=1024)
def _beaten_by_card(kit: Kit, at: Matchup, delivery: Delivery) -> _Columns:
    balls = _balls_by_card(kit, at, delivery, "cover", "defensive")
    return _columns(odds for ball in balls for odds in _unstruck(kit, ball).values())


def _columns(rows: Iterable[Odds]) -> _Columns:
    return list(zip(*map(astuple, rows), strict=True))


@lru_cache(maxsize=16)
def _over_deck(kit: Kit) -> dict[tuple[Effect, int], float]:
    """The chance of each effect. A gamble with nothing to lose is always taken."""
    chances: dict[tuple[Effect, int], float] = defaultdict(float)
    for key in kit.deck:
        card, share = kit.cards[key], 1 / len(kit.deck)
        if free := next((row for row in kit.offers.get(key, ()) if row.forfeit == "none"), None):
            chances[free.effect, free.amount] += (won := share * ROLLS[free.roll].chance)
            share -= won
        chances[card.effect, card.amount] += share
    return chances


def _weighted(rows: Iterable[tuple[float, Odds]]) -> Odds:
    runs = out = boundary = 0.0
    for chance, odds in rows:
        runs += chance * odds.runs
        out += chance * odds.out
        boundary += chance * odds.boundary
    return Odds(runs, out, boundary)


def mean(all_odds: Iterable[Odds]) -> Odds:
    rows = list(all_odds)
    return _weighted(zip(repeat(1 / len(rows)), rows))


@lru_cache(maxsize=2048)
def _contact_chances(sides: int, lead: int, edge: int, wide: int, situation: str) -> tuple[tuple[Contact, float], ...]:
    counts = Counter(contact(bat, bowl, lead, edge, wide, situation) for bat in FACES for bowl in range(1, sides + 1))
    return tuple((kind, count / (len(FACES) * sides)) for kind, count in counts.items())


def contact_chances(kit: Kit, ball: Ball) -> tuple[tuple[Contact, float], ...]:
    lead, wide = ball.batter_bonus - ball.bowler_bonus, kit.deliveries[ball.delivery].wide
    return _contact_chances(ball.sides, lead, ball.edge, wide, ball.sticky)


def _contacts_after_the_card(kit: Kit, ball: Ball) -> tuple[tuple[Contact, float], ...]:
    return (("wide", 1.0),) if "wide" in ball.effects else contact_chances(kit, ball)


def before_the_dice(kit: Kit, ball: Ball) -> Odds:
    beaten, contacts = _unstruck(kit, ball), _contacts_after_the_card(kit, ball)
    return _weighted([(chance, beaten.get(kind) or after_contact(kit, ball, kind)) for kind, chance in contacts])


def _unstruck(kit: Kit, ball: Ball) -> dict[Contact, Odds]:
    effects = tuple([item for item in ball.effects.items() if item[0] in _AFTER_A_MISS]) if ball.effects else ()
    slips = ball.field[: layout(ball.field).slips]
    return _when_beaten(kit, ball.delivery, slips, ball.sticky, ball.confidence, ball.protected, effects)


@lru_cache(maxsize=4096)
def _when_beaten(
    kit: Kit, delivery: Delivery, slips: Field, situation: str, confidence: int, protected: bool, effects: _Effects
) -> dict[Contact, Odds]:
    """Little else matters to a ball that is not struck, so these are met again and again."""
    ball = Ball("", "", delivery, "cover", "defensive", slips, situation, confidence, protected, 0, 0)
    ball.effects = dict(effects)
    return {kind: after_contact(kit, ball, kind) for kind in _UNSTRUCK}


def after_contact(kit: Kit, ball: Ball, kind: Contact) -> Odds:
    if kind == "strike":
        return _by_distance(kit, flight_of(kit, ball), _throwing(ball))[0]
    called, out = int(kind == "wide" or "no-ball" in ball.effects), beaten_and_out(kit, ball, kind)
    run_out = LIGHT_FOOT_RUN_OUT.chance if ball.sticky == sticky.LIGHT_FOOT else None
    ran = leg_byes(ball, kind) + (0 if run_out is None else 1 - run_out)
    return Odds(called + (1 - out) * ran, out + (1 - out) * (run_out or 0))


def beaten_and_out(kit: Kit, ball: Ball, kind: Contact) -> float:
    """The chance that a Block or a Miss is a wicket, before any running."""
    if kind == "wide":
        return 0
    if kind == "block":
        tries = tries_at_a_catch(ball.sticky)
        if tries and "bat-pad" in ball.effects and not ball.protected:
            return 1
        return in_tries(SLIP_CATCH, slips_waiting(ball) * tries)
    if "stumping" in ball.effects and not ball.protected:
        return 1
    if kind == "miss":
        return 0
    tries = tries_at_a_catch(ball.sticky) if kit.deliveries[ball.delivery].dismissal == "caught" else 1
    return in_tries(appeal_roll(kit, ball), tries) * (1 - in_tries(save_roll(kit, ball), 1))


def in_tries(roll: Roll | None, tries: int) -> float:
    return 1 - (1 - roll.chance) ** tries if roll else 0


class _Throwing(Struct, frozen=True, gc=False):
    """What an Over Deck card has done to the runs of a Strike."""

    no_ball: bool
    overthrow: bool
    rungs: int


_PLAIN = _Throwing(False, False, 0)


def _throwing(ball: Ball) -> _Throwing:
    effects = ball.effects
    return _Throwing("no-ball" in effects, "overthrow" in effects, effects.get("throw", 0)) if effects else _PLAIN


def _on_the_ground(kit: Kit, flight: Flight, end: Finish, throwing: _Throwing) -> Odds:
    runs = throwing.no_ball + end.runs + throwing.overthrow * end.overthrow
    throw = None if end.extra_run == "none" else throw_from(kit, flight.manned, end.zone, throwing.rungs)
    if end.extra_run == "forced" or (end.extra_run == "optional" and throw is None):
        return Odds(runs + 1 - in_tries(throw, 1), in_tries(throw, 1))
    return Odds(runs, 0, end.boundary > 0)


def _in_the_air(kit: Kit, flight: Flight, distance_die: int, throwing: _Throwing) -> Odds:
    caught = in_tries(flight.landings[distance_die].catch, flight.tries)
    return _weighted([(caught, Odds(out=1)), (1 - caught, _by_bounce(kit, flight, distance_die, throwing)[0])])


def after_effect(rules: Rules, table: PublicState, ball: Ball, effect: Effect, amount: int) -> Ball:
    """A copy of the ball in play, ready for the dice, as a gamble's reward or forfeit would leave it."""
    after, suits = replace(ball), (ball.style, ball.delivery, table.pitch) in rules.kit.big_die
    take_effect(after, effect, amount)
    arm(rules.kit, after, rules.batter(table, ball.batter).attitude, suits)
    return after


def gamble_worth(kit: Kit, option: str, worth: Callable[[Effect, int], float]) -> float:
    """The average over a gamble's roll, given the worth of the ball after any effect."""
    if option == PASS:
        return worth("none", 0)
    row = kit.gambles[option]
    chance = ROLLS[row.roll].chance
    return chance * worth(row.effect, row.amount) + (1 - chance) * worth(row.forfeit, row.forfeit_amount)


def with_and_without(kit: Kit, ball: Ball, skill: str) -> tuple[Odds, Odds]:
    """The odds if a Skill Play card is played, and if the die stands."""
    die = SKILLS[skill].die
    if die == "distance_die":
        faces = _by_distance(kit, flight_of(kit, ball), _throwing(ball))
    elif die == "bounce_die":
        faces = _by_bounce(kit, flight_of(kit, ball), ball.distance_die, _throwing(ball))
    else:
        kinds = contacts_by_face(kit, ball, skill)
        after = {kind: after_contact(kit, ball, kind) for kind in set(kinds)}
        faces = _with_mean([after[kind] for kind in kinds])
    return faces[0], faces[getattr(ball, die)]


def saving_for_the_bounce(kit: Kit, ball: Ball) -> Odds:
    """The odds if the distance stands, and Bounce is played on any bounce that falls short of the rope."""
    flight = flight_of(kit, ball)
    again, *faces = _by_bounce(kit, flight, ball.distance_die, _throwing(ball))
    caught = in_tries(flight.landings[ball.distance_die].catch, flight.tries)
    return _weighted([(caught, Odds(out=1)), (1 - caught, mean(face if face.boundary else again for face in faces))])


def _with_mean(faces: list[Odds]) -> list[Odds]:
    """The mean comes first, so that each face has its own number."""
    return [mean(faces), *faces]


@lru_cache(maxsize=8192)
def _by_distance(kit: Kit, flight: Flight, throwing: _Throwing) -> list[Odds]:
    return _with_mean([_in_the_air(kit, flight, face, throwing) for face in FACES])


@lru_cache(maxsize=16384)
def _by_bounce(kit: Kit, flight: Flight, distance_die: int, throwing: _Throwing) -> list[Odds]:
    return _with_mean([_on_the_ground(kit, flight, end, throwing) for end in flight.finishes[distance_die].values()])
