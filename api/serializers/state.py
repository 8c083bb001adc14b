"""A match as one caller may see it."""

from datetime import datetime
from typing import Any, Literal

import msgspec
from msgspec import Struct

from cricket_engine.play.decisions import Quota
from league.models import Match, User
from league.services.matches import matches
from league.services.play import live_matches, seat_views, table_actions
from league.services.play.live_matches import LiveMatch
from league.services.play.seat_views import Told


class Decision(Struct):
    """A move for the shape "choose" is one option; for "select", a list of `least` to `most` that meets the quotas."""

    shape: Literal["choose", "select"]
    seat: int
    kind: str
    options: list[str]
    default: str | list[str]
    text: str
    labels: dict[str, str]
    details: dict[str, str]
    unavailable: dict[str, str]
    least: int = 1
    most: int = 1
    ordered: bool = False
    quotas: list[Quota] = []


class MatchState(Struct):
    """`seat` is None for a spectator. `view` has the game's own shape."""

    id: int
    game: str
    status: str
    seq: int
    finished: bool
    result: str | None
    scores: tuple[str, str]
    seat: int | None = None
    turn: int | None = None
    deadline: datetime | None = None
    decision: Decision | None = None
    view: Any = None
    events: list[Told] = []
    milestones: list[str] = []


class Hint(Struct):
    """It can be posted to `moves/` as it is."""

    seq: int
    move: str | list[str]


def state_for(user: User | None, match_id: int) -> MatchState:
    match = live_matches.read(match_id)
    if not match.revision:  # it is waiting for a player, or was simulated
        return _from_row(match)
    return state_at(user, LiveMatch(match, matches.engine_match(match)))


def state_at(user: User | None, table: LiveMatch) -> MatchState:
    """A move may have landed since the row was read, so all that must agree comes from the snapshot."""
    match, engine, state = table.match, table.engine, _from_row(table.match)
    place = seat_views.place_of(table_actions.held_by(user, table.seats), engine)
    state.seq, state.finished, state.scores = engine.seq, engine.finished, engine.record.scores
    state.seat, state.deadline = place.seat, match.deadline
    state.turn = engine.decision.seat if engine.decision else None
    state.view, state.milestones = engine.view(place.seat), list(engine.milestones())
    state.events = seat_views.recent_events(match, engine.seq, place.seat, as_json=True)
    if place.decision is not None:
        fields = msgspec.to_builtins(place.decision) | msgspec.to_builtins(engine.prompt())
        state.decision = msgspec.convert(fields, Decision)
    return state


def _from_row(match: Match) -> MatchState:
    finished, scores = match.status == Match.Status.FINISHED, (match.home_score, match.away_score)
    return MatchState(match.pk, match.game, match.status, match.seq, finished, match.result or None, scores)
