"""Exact odds for a ball at any stage, before any further card, review or extra run."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

from msgspec import Struct

from cricket_engine.games.cricket_the_game.board import Field, Sector
from cricket_engine.games.cricket_the_game.components import Delivery, Effect, Stance
from cricket_engine.games.cricket_the_game.contest import (
    METER_MOVE,
    Flight,
    appeal_roll,
    arm,
    contact,
    flight_of,
    move_meter,
    save_roll,
    slips_waiting,
    tries_at_a_catch,
)
from cricket_engine.games.cricket_the_game.kit import FACES, PASS, Kit
from cricket_engine.games.cricket_the_game.rolls import ROLLS, SLIP_CATCH, Roll
from cricket_engine.games.cricket_the_game.rules import Rules
from cricket_engine.games.cricket_the_game.skills import SKILLS, contacts_by_face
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
    batter, bowler = rules.at_the_wicket(table, crease)
    return Matchup(
        table.field, bowler.kind, table.pitch, batter.attitude, table.confidence[batter.id], table.meter,
        rules.edge(table, batter, bowler), table.sticky, crease.free_hit,
    )  # fmt: skip


def imagined(kit: Kit, at: Matchup, delivery: Delivery, stroke: Sector, stance: Stance) -> Ball:
    """The ball as it would stand before the dice, after a blank Over Deck card."""
    meter = move_meter(at.meter, METER_MOVE[kit.deliveries[delivery].match][stroke], at.sticky)
    ball = Ball(
        "", "", delivery, stroke, stance, at.field, at.sticky, at.confidence, at.free_hit, at.edge, at.meter, meter
    )
    arm(kit, ball, at.attitude, (at.style, delivery, at.pitch) in kit.big_die)
    return ball


def mean(all_odds: Iterable[Odds]) -> Odds:
    rows = list(all_odds)
    runs, out, boundary, chance = 0.0, 0.0, 0.0, 1 / len(rows)
    for odds in rows:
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
    runs = out = boundary = 0.0
    for kind, chance in contact_chances(kit, ball):
        odds = after_contact(kit, ball, kind)
        runs += chance * odds.runs
        out += chance * odds.out
        boundary += chance * odds.boundary
    return Odds(runs, out, boundary)


def after_contact(kit: Kit, ball: Ball, kind: Contact) -> Odds:
    if kind == "strike":
        return _by_distance(flight_of(kit, ball))[0]
    if kind == "wide":
        return _WIDE
    if kind == "block":
        tries = tries_at_a_catch(ball.sticky)
        if tries and "bat-pad" in ball.effects and not ball.protected:
            return _OUT
        return _edged(slips_waiting(ball) * tries)
    if "stumping" in ball.effects and not ball.protected:
        return _OUT
    if kind == "miss":
        return _DOT
    tries = tries_at_a_catch(ball.sticky) if kit.deliveries[ball.delivery].dismissal == "caught" else 1
    return _appealed(appeal_roll(kit, ball), tries, save_roll(kit, ball))


@cache
def _edged(tries: int) -> Odds:
    return Odds(out=in_tries(SLIP_CATCH, tries))


@cache
def _appealed(appeal: Roll | None, tries: int, save: Roll | None) -> Odds:
    return Odds(out=in_tries(appeal, tries) * (1 - in_tries(save, 1)))


def in_tries(roll: Roll | None, tries: int) -> float:
    return 1 - (1 - roll.chance) ** tries if roll else 0


def _in_the_air(flight: Flight, distance_die: int) -> Odds:
    caught, finishes = (
        in_tries(flight.landings[distance_die].catch, flight.tries),
        flight.finishes[distance_die].values(),
    )
    share = (1 - caught) / len(FACES)
    return Odds(
        share * sum([end.runs for end in finishes]), caught, share * sum([end.boundary > 0 for end in finishes])
    )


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
        faces = _by_distance(flight_of(kit, ball))
    elif die == "bounce_die":
        faces = _by_bounce(flight_of(kit, ball), ball.distance_die)
    else:
        kinds = contacts_by_face(kit, ball, skill)
        after = {kind: after_contact(kit, ball, kind) for kind in set(kinds)}
        faces = _with_mean([after[kind] for kind in kinds])
    return faces[0], faces[getattr(ball, die)]


def _with_mean(faces: list[Odds]) -> list[Odds]:
    """The mean comes first, so that each face has its own number."""
    return [mean(faces), *faces]


@lru_cache(maxsize=8192)
def _by_distance(flight: Flight) -> list[Odds]:
    return _with_mean([_in_the_air(flight, face) for face in FACES])


@lru_cache(maxsize=8192)
def _by_bounce(flight: Flight, distance_die: int) -> list[Odds]:
    return _with_mean([Odds(end.runs, 0, end.boundary > 0) for end in flight.finishes[distance_die].values()])
