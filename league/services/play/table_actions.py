"""What a person can do at the table."""

from django.core.exceptions import PermissionDenied

from cricket_engine.errors import IllegalMoveError
from cricket_engine.play.bots import DEFAULT_BOT
from cricket_engine.play.decisions import Move as DecidedMove
from cricket_engine.words import either
from league.errors import ConflictError, RefusedError
from league.models import Match, Move, Seat, User
from league.services.matches import matches
from league.services.play.live_matches import LiveMatch, change

TIMEOUTS_TO_CLAIM = 3


def held_by(user: User | None, seats: list[Seat]) -> list[Seat]:
    """None for a spectator, and both for someone who plays both sides."""
    return [seat for seat in seats if user is not None and seat.user_id == user.pk]


def make_move(user: User | None, match: Match, seq: int, move: object) -> LiveMatch:
    """Answer decision number `seq`. The same move sent again changes nothing and is no error."""

    def action(table: LiveMatch) -> None:
        own, seat = _own_seats(user, table), table.seat_to_move
        if seq != table.engine.seq or seat is None:
            _check_repeat(match, seq, move, own, table)
            return
        if seat not in own:
            raise IllegalMoveError("It is not your turn.")
        table.play(move, Move.Maker.PERSON)
        seat.timeouts, seat.arrived = 0, True

    return change(match.pk, action, match)


def let_bot_answer(user: User | None, match: Match, seq: int) -> None:
    """A standing answer: the bot makes this one move. A second tab may have sent it first, which is no error."""

    def action(table: LiveMatch) -> None:
        if seq == table.engine.seq and table.seat_to_move in _playing_seats(user, table):
            table.play(table.engine.bot_move(DEFAULT_BOT), Move.Maker.BOT)

    change(match.pk, action)


def step_away(user: User | None, match: Match) -> None:
    """Someone who leaves a challenge open may be elsewhere when it is taken up, so the clock waits for them."""
    if match.move_seconds and user is not None:
        match.seats.filter(user=user, match__status=Match.Status.WAITING).update(arrived=False)


def arrive(user: User | None, match: Match) -> bool:
    """Whether this was the player whom the clock was waiting for."""
    if user is None or match.deadline or not match.move_seconds or match.status != Match.Status.LIVE:
        return False
    if not match.seats.filter(user=user, arrived=False).exists():
        return False

    def action(table: LiveMatch) -> None:
        for seat in held_by(user, table.seats):
            seat.arrived = table.changed = True

    change(match.pk, action)
    return True


def hint(user: User | None, match: Match) -> tuple[int, DecidedMove]:
    """The number of the open decision, and a good answer to it."""
    table = LiveMatch(match, matches.engine_match(match))
    if table.seat_to_move not in _own_seats(user, table):
        raise ConflictError("The match is over." if table.engine.finished else "It is not your turn.")
    return table.engine.seq, table.engine.hint()


def auto_play(user: User | None, match: Match, until: str) -> None:
    """Have a bot play one's side until a milestone, such as the end of the over. An empty `until` takes it back."""

    def action(table: LiveMatch) -> None:
        own, milestones = _playing_seats(user, table), table.engine.milestones()
        if until and until not in milestones:
            raise RefusedError(f"A bot can play your side until the next {either(milestones)}.")
        for seat in own:
            seat.auto_until, seat.auto_from, seat.timeouts = until, milestones.get(until, 0), 0
            seat.arrived = True
        table.changed = True

    change(match.pk, action)


def skip_to_first_ball(user: User | None, match: Match) -> None:
    """Have a bot pick one's side, call the toss and take the field."""

    def action(table: LiveMatch) -> None:
        own, engine = _playing_seats(user, table), table.engine
        while (seat := table.seat_to_move) and (seat in own or seat.bot):
            if engine.state.crease.bowler and not engine.state.crease.needs_batter:
                return
            move = engine.bot_move(seat.bot or DEFAULT_BOT)
            if engine.would_score(move):  # a game may fill the crease and bowl in one move
                return
            table.play(move, Move.Maker.BOT)

    change(match.pk, action)


def resign(user: User | None, match: Match) -> None:
    def action(table: LiveMatch) -> None:
        own = _playing_seats(user, table)
        table.concede(table.seat_to_move if table.seat_to_move in own else own[0], "resigned")

    change(match.pk, action)


def is_absent(seat: Seat) -> bool:
    return seat.timeouts >= TIMEOUTS_TO_CLAIM and not seat.bot


def claim(user: User | None, match: Match) -> None:
    change(match.pk, lambda table: table.concede(_absent_opponent(user, table), "ran out of time"))


def hand_to_bot(user: User | None, match: Match) -> None:
    def action(table: LiveMatch) -> None:
        _absent_opponent(user, table).bot = DEFAULT_BOT
        table.changed = True

    change(match.pk, action)


def _own_seats(user: User | None, table: LiveMatch) -> list[Seat]:
    own = held_by(user, table.seats)
    if not own:
        raise PermissionDenied("You are not playing in this match.")
    if all(seat.bot for seat in own):
        raise PermissionDenied("A bot has taken over your side in this match.")
    return own


def _playing_seats(user: User | None, table: LiveMatch) -> list[Seat]:
    own = _own_seats(user, table)
    if table.engine.finished:
        raise ConflictError("The match is over.")
    if table.match.by_hand:
        raise RefusedError("This match is scored by hand. Enter its moves, or discard it.")
    return own


def _absent_opponent(user: User | None, table: LiveMatch) -> Seat:
    own = _playing_seats(user, table)
    opponent = table.seats[1 - own[0].number]
    if opponent in own or not is_absent(opponent):
        raise RefusedError(f"Your opponent must first run out of time on {TIMEOUTS_TO_CLAIM} moves in a row.")
    return opponent


def _check_repeat(match: Match, seq: int, move: object, own: list[Seat], table: LiveMatch) -> None:
    # Only one's own moves are compared, or a wrong guess would tell the other side's secret pick from a right one.
    made = match.moves.filter(seq=seq, maker=Move.Maker.PERSON, seat__in=[seat.number for seat in own]).first()
    if made is None or made.move != move:
        now = "is over" if table.engine.finished else f"is at move {table.engine.seq}"
        raise ConflictError(f"That move answers move {seq}, but the match {now}.")
