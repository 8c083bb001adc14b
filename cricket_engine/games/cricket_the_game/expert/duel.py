"""Every stroke against every delivery, and how the two sides pick when they know what each pair is worth."""

from functools import lru_cache
from typing import Literal

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from cricket_engine.games.cricket_the_game.board import SLIPS, Field
from cricket_engine.games.cricket_the_game.components import DELIVERIES
from cricket_engine.games.cricket_the_game.contest import METER_LIMIT
from cricket_engine.games.cricket_the_game.expert.endings import Array, after_contact
from cricket_engine.games.cricket_the_game.guess import solve
from cricket_engine.games.cricket_the_game.kit import FACES, Kit
from cricket_engine.games.cricket_the_game.moves import STROKES
from cricket_engine.games.cricket_the_game.odds import Matchup, contact_chances, imagined
from cricket_engine.games.cricket_the_game.rulebook import scripted_stroke
from cricket_engine.games.cricket_the_game.state import Ball, Contact

# Both sides guess; or, under solo rules, the script bowls, the script bats, or a free batter sees the delivery.
Duel = Literal["guess", "random-ball", "random-stroke", "face-up"]

METERS = range(-METER_LIMIT, METER_LIMIT + 1)
LEVEL = METERS.index(0)
SHAPE = len(STROKES), len(DELIVERIES)
_BEATEN: tuple[Contact, ...] = ("block", "miss", "bad-miss", "wide")
_DIGITS = 9  # beyond these, one machine's arithmetic may differ from another's


def chances(kit: Kit, at: Matchup) -> tuple[Array, NDArray[np.intp]]:
    """By stroke and delivery: the chance of each ending, and the place in METERS to which the meter moves."""
    contacts, meters = _contacts(kit, replace(at, field=(), confidence=0, free_hit=False))
    plain = Matchup((), "", "", 0, 0, 0, 0, at.sticky, at.free_hit)
    slips = tuple(place for place in SLIPS if place in at.field)
    struck = _struck(kit, replace(plain, field=tuple(place for place in at.field if place not in slips)))
    beaten = _beaten(kit, replace(plain, field=slips, confidence=at.confidence))
    return contacts[..., :1] * struck + np.einsum("sdc,dce->sde", contacts[..., 1:], beaten), meters


def payoffs(kit: Kit, at: Matchup, worths: Array) -> Array:
    """`worths` is by meter and ending."""
    endings, meters = chances(kit, at)
    table: Array = np.einsum("sde,sde->sd", endings, worths[meters])
    return table


def picks(kit: Kit, duel: Duel, table: Array, confidence: int) -> Array:
    """The chance that each stroke meets each delivery, when whoever is free to choose chooses well."""
    table = scaled(table)
    joint = np.zeros(SHAPE)
    if duel == "guess":
        strokes, deliveries, _ = solve(table.tolist())
        joint = np.outer(strokes, deliveries)
    elif duel == "random-ball":
        joint[table.sum(axis=1).argmax()] = 1 / len(DELIVERIES)
    elif duel == "random-stroke":
        replies = script(kit, confidence)
        delivery = (replies * table).sum(axis=0).argmin()
        joint[:, delivery] = replies[:, delivery]
    else:
        delivery = table.max(axis=0).argmin()
        joint[table[:, delivery].argmax(), delivery] = 1
    return joint


def scaled(worths: Array) -> Array:
    """From 0 to 1, however little is at stake."""
    return np.round((worths - worths.min()) / (np.ptp(worths) or 1), _DIGITS)


@lru_cache(maxsize=64)
def script(kit: Kit, confidence: int) -> Array:
    """For each delivery, the chance of each of the solo opponent's strokes."""
    replies = [[scripted_stroke(kit, one, confidence, face) for face in FACES] for one in DELIVERIES]
    return np.array([[faces.count(move) / len(FACES) for faces in replies] for move in STROKES])


def _balls(kit: Kit, at: Matchup) -> list[list[Ball]]:
    return [[imagined(kit, at, delivery, *stroke) for delivery in DELIVERIES] for stroke in STROKES.values()]


@lru_cache(maxsize=2048)
def _contacts(kit: Kit, at: Matchup) -> tuple[Array, NDArray[np.intp]]:
    balls = _balls(kit, at)
    found = [dict(contact_chances(kit, ball)) for row in balls for ball in row]
    contacts = np.array([[one.get(kind, 0) for kind in ("strike", *_BEATEN)] for one in found])
    return contacts.reshape(*SHAPE, -1), np.array([[METERS.index(ball.meter) for ball in row] for row in balls])


@lru_cache(maxsize=256)
def _struck(kit: Kit, at: Matchup) -> Array:
    return np.array([[after_contact(kit, ball, "strike") for ball in row] for row in _balls(kit, at)])


@lru_cache(maxsize=256)
def _beaten(kit: Kit, at: Matchup) -> Array:
    """The stroke no longer matters."""
    return np.array([[after_contact(kit, ball, kind) for kind in _BEATEN] for ball in _balls(kit, at)[0]])


def typical_field(kit: Kit, format_key: str) -> Field:
    return kit.fields[format_key, "pace", "tails"]
