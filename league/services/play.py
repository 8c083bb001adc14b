"""What a person can do at the table."""

from django.core.exceptions import PermissionDenied

from cricket_engine.errors import IllegalMoveError
from cricket_engine.play.bots import DEFAULT_BOT
from cricket_engine.play.decisions import Move as DecidedMove
from cricket_engine.words import either
from league.errors import ConflictError, RefusedError
from league.models import Match, Move, Seat, User
from league.services import matches
from league.services.sitting import Sitting, change

TIMEOUTS_TO_CLAIM = 3


def held_by(user: User | None, seats: list[Seat]) -> list[Seat]:
    """None for a spectator, and both for someone who plays both sides."""
    return [seat for seat in seats if user is not None and seat.user_id == user.pk]


def make_move(user: User | None, match: Match, seq: int, move: object) -> None:
    """Answer decision number `seq`. The same move sent again changes nothing and is no error."""

    def action(sitting: Sitting) -> None:
        own, seat = _own_seats(user, sitting), sitting.seat_to_move
        if seq != sitting.engine.seq or seat is None:
            _check_repeat(match, seq, move, own, sitting)
            return
        if seat not in own:
            raise IllegalMoveError("It is not your turn.")
        sitting.play(move, Move.Maker.PERSON)
        seat.timeouts = 0

    change(match.pk, action)


def hint(user: User | None, match: Match) -> tuple[int, DecidedMove]:
    """The number of the open decision, and a good answer to it."""
    sitting = Sitting(match, matches.engine_match(match))
    if sitting.seat_to_move not in _own_seats(user, sitting):
        raise ConflictError("The match is over." if sitting.engine.finished else "It is not your turn.")
    return sitting.engine.seq, sitting.engine.hint()


def auto_play(user: User | None, match: Match, until: str) -> None:
    """Have a bot play one's side until a milestone, such as the end of the over. An empty `until` takes it back."""

    def action(sitting: Sitting) -> None:
        own, milestones = _playing_seats(user, sitting), sitting.engine.milestones()
        if until and until not in milestones:
            raise RefusedError(f"A bot can play your side until the next {either(milestones)}.")
        for seat in own:
            seat.auto_until, seat.auto_from, seat.timeouts = until, milestones.get(until, 0), 0
        sitting.changed = True

    change(match.pk, action)


def skip_to_first_ball(user: User | None, match: Match) -> None:
    """Have a bot pick one's side, call the toss and take the field."""

    def action(sitting: Sitting) -> None:
        own, engine = _playing_seats(user, sitting), sitting.engine
        while (seat := sitting.seat_to_move) and (seat in own or seat.bot):
            if engine.state.crease.bowler and not engine.state.crease.needs_batter:
                return
            sitting.play(engine.bot_move(seat.bot or DEFAULT_BOT), Move.Maker.BOT)

    change(match.pk, action)


def resign(user: User | None, match: Match) -> None:
    def action(sitting: Sitting) -> None:
        own = _playing_seats(user, sitting)
        sitting.concede(sitting.seat_to_move if sitting.seat_to_move in own else own[0], "resigned")

    change(match.pk, action)


def is_absent(seat: Seat) -> bool:
    return seat.timeouts >= TIMEOUTS_TO_CLAIM and not seat.bot


def claim(user: User | None, match: Match) -> None:
    change(match.pk, lambda sitting: sitting.concede(_absent_opponent(user, sitting), "ran out of time"))


def hand_to_bot(user: User | None, match: Match) -> None:
    def action(sitting: Sitting) -> None:
        _absent_opponent(user, sitting).bot = DEFAULT_BOT
        sitting.changed = True

    change(match.pk, action)


def _own_seats(user: User | None, sitting: Sitting) -> list[Seat]:
    own = held_by(user, sitting.seats)
    if not own:
        raise PermissionDenied("You are not playing in this match.")
    if all(seat.bot for seat in own):
        raise PermissionDenied("A bot has taken over your side in this match.")
    return own


def _playing_seats(user: User | None, sitting: Sitting) -> list[Seat]:
    own = _own_seats(user, sitting)
    if sitting.engine.finished:
        raise ConflictError("The match is over.")
    if sitting.match.by_hand:
        raise RefusedError("This match is scored by hand. Enter its moves, or discard it.")
    return own


def _absent_opponent(user: User | None, sitting: Sitting) -> Seat:
    own = _playing_seats(user, sitting)
    opponent = sitting.seats[1 - own[0].number]
    if opponent in own or not is_absent(opponent):
        raise RefusedError(f"Your opponent must first run out of time on {TIMEOUTS_TO_CLAIM} moves in a row.")
    return opponent


def _check_repeat(match: Match, seq: int, move: object, own: list[Seat], sitting: Sitting) -> None:
    # Only one's own moves are compared, or a wrong guess would tell the other side's secret pick from a right one.
    made = match.moves.filter(seq=seq, maker=Move.Maker.PERSON, seat__in=[seat.number for seat in own]).first()
    if made is None or made.move != move:
        now = "is over" if sitting.engine.finished else f"is at move {sitting.engine.seq}"
        raise ConflictError(f"That move answers move {seq}, but the match {now}.")
