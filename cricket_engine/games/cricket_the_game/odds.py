"""Exact odds for a ball at any stage, before any further card, review or extra run."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from cricket_engine.games.cricket_the_game.board import Field, Sector
from cricket_engine.games.cricket_the_game.components import Delivery, Stance
from cricket_engine.games.cricket_the_game.contest import (
    METER_MOVE,
    Flight,
    appeal_roll,
    arm,
    contact,
    contact_of,
    flight_of,
    move_meter,
    save_roll,
    slips_waiting,
    tries_at_a_catch,
)
from cricket_engine.games.cricket_the_game.kit import FACES, Kit
from cricket_engine.games.cricket_the_game.rolls import SLIP_CATCH, Roll
from cricket_engine.games.cricket_the_game.rules import Rules
from cricket_engine.games.cricket_the_game.skills import SKILLS, sides_of
from cricket_engine.games.cricket_the_game.state import Ball, Contact, View


class Odds(Struct, frozen=True, gc=False):
    runs: float = 0  # on average
    out: float = 0
    boundary: float = 0

    def worth(self, price: float) -> float:
        """To the batting side, when a wicket costs `price` runs."""
        return self.runs - price * self.out


_DOT, _WIDE, _OUT = Odds(), Odds(runs=1), Odds(out=1)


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
    batter, bowler = rules.batter(table, crease.striker), rules.fielder(table, crease.bowler)
    return Matchup(
        table.field, bowler.kind, table.pitch, batter.attitude, table.confidence[batter.id], table.meter,
        rules.edge(table, batter, bowler), table.sticky, crease.free_hit,
    )  # fmt: skip


def imagined(kit: Kit, at: Matchup, delivery: Delivery, stroke: Sector, stance: Stance) -> Ball:
    """The ball as it would stand before the dice, after a blank Over Deck card."""
    meter = move_meter(at.meter, METER_MOVE[kit.deliveries[delivery].match, stroke], at.sticky)
    ball = Ball(
        "", "", delivery, stroke, stance, at.field, at.sticky, at.confidence, at.free_hit, at.edge, at.meter, meter
    )
    arm(kit, ball, at.attitude, (at.style, delivery, at.pitch) in kit.big_die)
    return ball


def mean(all_odds: Iterable[Odds]) -> Odds:
    rows = list(all_odds)
    return _weighed([(odds, 1 / len(rows)) for odds in rows])


def _weighed(outcomes: list[tuple[Odds, float]]) -> Odds:
    runs = out = boundary = 0.0
    for odds, chance in outcomes:
        runs += chance * odds.runs
        out += chance * odds.out
        boundary += chance * odds.boundary
    return Odds(runs, out, boundary)


@lru_cache(maxsize=2048)
def _contact_chances(sides: int, lead: int, edge: int, wide: int, situation: str) -> tuple[tuple[Contact, float], ...]:
    counts = Counter(contact(bat, bowl, lead, edge, wide, situation) for bat in FACES for bowl in range(1, sides + 1))
    return tuple((kind, count / (len(FACES) * sides)) for kind, count in counts.items())


def contact_chances(kit: Kit, ball: Ball) -> tuple[tuple[Contact, float], ...]:
    lead, wide = ball.batter_bonus - ball.bowler_bonus, kit.deliveries[ball.delivery].wide
    return _contact_chances(ball.sides, lead, ball.edge, wide, ball.sticky)


def before_the_dice(kit: Kit, ball: Ball) -> Odds:
    return _weighed([(after_contact(kit, ball, kind), chance) for kind, chance in contact_chances(kit, ball)])


def after_contact(kit: Kit, ball: Ball, kind: Contact) -> Odds:
    if kind == "strike":
        return _struck(flight_of(kit, ball))
    if kind == "wide":
        return _WIDE
    if kind == "block":
        tries = tries_at_a_catch(ball.sticky)
        if tries and "bat-pad" in ball.effects and not ball.protected:
            return _OUT
        return Odds(out=in_tries(SLIP_CATCH, slips_waiting(ball) * tries))
    if "stumping" in ball.effects and not ball.protected:
        return _OUT
    if kind == "miss":
        return _DOT
    caught = kit.deliveries[ball.delivery].dismissal == "caught"
    chance = in_tries(appeal_roll(kit, ball), tries_at_a_catch(ball.sticky) if caught else 1)
    return Odds(out=chance * (1 - in_tries(save_roll(kit, ball), 1)))


def in_tries(roll: Roll | None, tries: int) -> float:
    return 1 - (1 - roll.chance) ** tries if roll else 0


@lru_cache(maxsize=8192)
def _struck(flight: Flight) -> Odds:
    return mean(_in_the_air(flight, face) for face in FACES)


@lru_cache(maxsize=8192)
def _in_the_air(flight: Flight, distance_die: int) -> Odds:
    caught, finishes = (
        in_tries(flight.landings[distance_die].catch, flight.tries),
        flight.finishes[distance_die].values(),
    )
    share = (1 - caught) / len(FACES)
    return Odds(
        share * sum([end.runs for end in finishes]), caught, share * sum([end.boundary > 0 for end in finishes])
    )


def with_and_without(kit: Kit, ball: Ball, skill: str) -> tuple[Odds, Odds]:
    """The odds if a Skill Play card is played, and if the die stands."""
    die, flight = SKILLS[skill].die, flight_of(kit, ball)

    def showing(face: int) -> Odds:
        if die == "distance_die":
            return _in_the_air(flight, face)
        if die == "bounce_die":
            finish = flight.finishes[ball.distance_die][face]
            return Odds(finish.runs, 0, finish.boundary > 0)
        dice = (face, ball.bowler_die) if die == "batter_die" else (ball.batter_die, face)
        return after_contact(kit, ball, contact_of(kit, ball, *dice))

    faces = [showing(face) for face in range(1, sides_of(skill, ball) + 1)]
    return mean(faces), faces[getattr(ball, die) - 1]
