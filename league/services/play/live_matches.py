"""A live match taken out of the database, changed in memory, and put back in one conditional write."""

import json
from collections.abc import Callable
from datetime import timedelta
from typing import Any

import msgspec
from django.db import transaction
from django.utils import timezone

from cricket_engine.play.bots import DEFAULT_BOT
from cricket_engine.play.events import Event
from cricket_engine.play.match import Match as EngineMatch
from cricket_engine.scoring.record import Result
from league import live
from league.errors import ConflictError
from league.models import Match, MatchSecret, Move, Seat
from league.services.matches import matches
from league.services.seasons import results
from league.services.stats import elo
from league.services.work import bulk, plain_sql
from league.services.work.plain_sql import RepeatedObjects

_MOST_TRIES = 5
_MATCH = RepeatedObjects(Match, lambda pk: Match.objects.filter(pk=pk), -1, deferred=("record", "scorecard"))
_SEATS = RepeatedObjects(Seat, lambda pk: Seat.objects.filter(match=pk), -1)
_SEAT_COLUMNS = ("bot", "timeouts", "auto_until", "auto_from", "arrived", "elo_change")
_MOVE_COLUMNS = ("match_id", "seq", "revision", "seat", "maker", "move", "events")


class LiveMatch:
    def __init__(self, match: Match, engine: EngineMatch) -> None:
        self.match, self.engine = match, engine
        self.seats = _SEATS.all(match.pk)
        self.changed = False
        self._seats_as_read = [_columns_of(seat) for seat in self.seats]
        self._moves: list[tuple[object, ...]] = []
        self._last_maker = ""

    @property
    def seat_to_move(self) -> Seat | None:
        decision = self.engine.decision
        return None if decision is None else self.seats[decision.seat]

    def play(self, move: object, maker: str) -> None:
        seat, seq = self.seat_to_move, self.engine.seq
        assert seat is not None
        events = msgspec.json.encode(self.engine.play(seat.number, move)).decode()
        row = self.match.pk, seq, self.match.revision + 1, seat.number, str(maker), json.dumps(move), events
        self._moves.append(row)
        self._last_maker, self.changed = maker, True

    def concede(self, seat: Seat, how: str) -> None:
        winner, loser = self.engine.record.sides[1 - seat.number], self.engine.record.sides[seat.number]
        text = f"{winner.name} won: {loser.name} {how}"
        self.engine.stop(Result("win", 1 - seat.number, method=matches.CONCEDED, text=text))
        self.changed = True

    def save(self) -> bool:
        """Let the bots reply, then write. False if someone else wrote first, in which case nothing is written."""
        self._let_bots_play()
        match, engine = self.match, self.engine
        for seat, side in zip(self.seats, engine.record.sides, strict=True):
            side.bot = seat.bot or None
        columns, snapshot = self._new_columns(), engine.dump()  # beforehand, since SQLite has one writer at a time
        with transaction.atomic():
            if not plain_sql.update(Match, match.pk, {"revision": match.revision}, **columns):
                return False
            vars(match).update(columns)
            plain_sql.update(MatchSecret, match.pk, snapshot=snapshot)
            bulk.insert(Move, _MOVE_COLUMNS, self._moves)
            if engine.finished and not self._awaits_signature():
                results.finish(match, engine.record)
                if engine.record.result and engine.record.result.kind != "no result":
                    elo.rate(match, self.seats)
            for seat, as_read in zip(self.seats, self._seats_as_read, strict=True):
                if (now := _columns_of(seat)) != as_read:
                    plain_sql.update(Seat, seat.pk, **now)
            live.publish("match", match.pk)
        return True

    def _let_bots_play(self) -> None:
        while True:
            self._end_spells_of_auto_play()
            seat = self.seat_to_move
            if seat is None or not (seat.bot or seat.auto_until):
                return
            move, decision = self.engine.bot_move(seat.bot or DEFAULT_BOT), self.engine.decision
            if decision and not seat.bot and self.engine.game.needs_captain(decision, move):
                if self._moves:
                    for held in (one for one in self.seats if one.user_id == seat.user_id):
                        held.auto_until = ""
                    return
                move = decision.default  # they had this question before them, and chose to play on
            self.play(move, Move.Maker.BOT)

    def _awaits_signature(self) -> bool:
        """The last ball may be a slip too, so a result that was typed in stands only once the scorer signs it."""
        return self.match.by_hand and self._last_maker == Move.Maker.PERSON

    def _end_spells_of_auto_play(self) -> None:
        for seat in self.seats:
            if seat.auto_until and self.engine.milestones().get(seat.auto_until) != seat.auto_from:
                seat.auto_until = ""

    def _new_columns(self) -> dict[str, object]:
        match, seat, now = self.match, self.seat_to_move, timezone.now()
        home_score, away_score = self.engine.record.scores
        columns: dict[str, object] = {
            "revision": match.revision + 1,
            "home_score": home_score,
            "away_score": away_score,
        }
        # A change that is not a move, such as the other side going on auto-play, gives nobody more time.
        seconds = match.move_seconds if all(one.arrived for one in self.seats) else None
        if self.engine.seq != match.seq or match.turn is None or seat is None or (seconds and not match.deadline):
            deadline = now + timedelta(seconds=seconds) if seat and seconds else None
            turn = seat.number if seat else None
            columns |= {
                "seq": self.engine.seq,
                "turn": turn,
                "turn_since": now,
                "reminded": False,
                "deadline": deadline,
            }
        return columns


def begin(match: Match, seed: str) -> None:
    """Deal a match whose seats are filled, in the caller's transaction."""
    opening: list[Event] = []
    engine = EngineMatch.start(matches.setup_of(match), seed, opening)
    MatchSecret.objects.filter(match=match).update(opening=msgspec.json.encode(opening).decode(), invitation="")
    LiveMatch(match, engine).save()


def read(match_id: int) -> Match:
    """Its row, with its setup. Read it before the snapshot, so that a change between the two makes a write fail."""
    if match := _MATCH.first(match_id):
        return match
    raise ConflictError("The match has just been withdrawn or discarded.")


def change(match_id: int, action: Callable[[LiveMatch], None], just_read: Match | None = None) -> LiveMatch:
    """Apply an action to a match as it stands, starting again if another change lands first."""
    for _ in range(_MOST_TRIES):
        match, just_read = just_read or read(match_id), None
        table = LiveMatch(match, matches.engine_match(match))
        action(table)
        if not table.changed or table.save():
            return table
    raise ConflictError("The match is changing too quickly. Try again.")


def _columns_of(seat: Seat) -> dict[str, Any]:
    return {name: getattr(seat, name) for name in _SEAT_COLUMNS}
