"""What one viewer may know of a live match. Pages and the API show a table through this alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec import Raw, Struct

from cricket_engine.play.decisions import Decision
from cricket_engine.play.events import Event
from cricket_engine.play.match import Match as EngineMatch
from league.models import Match, MatchSecret, Move, Seat
from league.services.work.plain_sql import Repeated

RECENT_MOVES = 40
_OPENING = Repeated(lambda pk: MatchSecret.objects.filter(match=pk).values_list("opening"), -1)
_BETWEEN = Repeated(
    lambda pk, first, last: Move.objects.filter(match=pk, seq__range=(first, last)).values_list(
        "seq", "revision", "events"
    ),
    *(1, 2, 3),
)


class _UnreadEvent(Event):
    data: Raw = Raw(b"{}")  # type: ignore[assignment]


_EVENTS, _UNREAD_EVENTS = msgspec.json.Decoder(list[Event]), msgspec.json.Decoder(list[_UnreadEvent])


class Told(Struct, gc=False):
    """An event as a viewer gets it. `seq` is the match's once it had happened."""

    seq: int
    kind: str
    text: str
    data: dict[str, Any]
    fresh: bool  # it came with the latest change


@dataclass(frozen=True)
class Place:
    """Where a viewer sits: `seat` is None for a spectator."""

    seat: int | None
    decision: Decision | None  # only if it is theirs to make


def place_of(own: list[Seat], engine: EngineMatch) -> Place:
    """Someone who holds both seats sits in whichever is to move."""
    decision = engine.decision
    for seat in own:
        if decision is not None and decision.seat == seat.number and not seat.bot:
            return Place(seat.number, decision)
    return Place(own[0].number if own else None, None)


def recent_events(match: Match, seq: int, seat: int | None, *, as_json: bool = False) -> list[Told]:
    """Up to move `seq`, oldest first. Their data is most of a state, so `as_json` leaves it as the text that it is."""
    recent = _BETWEEN.rows(match.pk, seq - RECENT_MOVES, seq - 1)
    steps = [(answered + 1, revision, events) for answered, revision, events in recent]
    if seq < RECENT_MOVES:
        steps[:0] = [(0, 1, opening) for (opening,) in _OPENING.rows(match.pk)]
    decode = (_UNREAD_EVENTS if as_json else _EVENTS).decode
    return [
        told
        for reached, revision, events in steps
        for told in tell(decode(events), seat, reached, revision >= match.revision)
    ]


def tell(events: Sequence[Event], seat: int | None, seq: int, fresh: bool) -> list[Told]:
    return [Told(seq, event.kind, event.text, event.data, fresh) for event in events if event.visible_to(seat)]
