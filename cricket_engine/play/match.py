"""The one wrapper through which every match is played."""

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, Generic, cast

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from cricket_engine.errors import FileError, IllegalMoveError
from cricket_engine.play.bots import DEFAULT_BOT, EXPERT_BOT, make_bot
from cricket_engine.play.decisions import Decision, Move, Prompt
from cricket_engine.play.events import Event, Log
from cricket_engine.play.game import Bot, Game, State, StateT
from cricket_engine.play.orders import NO_ORDERS, obey
from cricket_engine.play.randomness import Dice
from cricket_engine.play.registry import find_game
from cricket_engine.play.setup import Setup
from cricket_engine.scoring.record import MatchRecord, Result

SNAPSHOT_VERSION = 1


class _Versioned(Struct):
    version: int


class _Snapshot(_Versioned, Generic[StateT]):
    seq: int
    bot_dice: tuple[Dice, Dice]
    state: StateT


@cache
def _snapshot_reader(state_type: type) -> "msgspec.json.Decoder[_Snapshot[State]]":
    return msgspec.json.Decoder(_Snapshot[state_type])  # type: ignore[valid-type]


def _require_known(version: int) -> None:
    if version > SNAPSHOT_VERSION:
        raise FileError(f"This save has version {version}, and needs a newer Longroom.")


class Match:
    """A match in play. Every move is checked before it is applied, so a refused one changes nothing."""

    def __init__(self, game: Game[Any, Any], state: State, seq: int, bot_dice: tuple[Dice, Dice]) -> None:
        self.game = game
        self.state = state
        self.seq = seq  # moves played so far
        self.decision = self._next_decision()
        self._bot_dice = bot_dice
        self._bots: dict[tuple[str, int], Bot] = {}

    @classmethod
    def start(cls, setup: Setup, seed: int | str, log: Log = None) -> "Match":
        game = find_game(setup.game)(setup)
        return cls(game, game.start(str(seed), log), 0, (Dice.named(seed, "bot", 0), Dice.named(seed, "bot", 1)))

    @classmethod
    def replay(cls, setup: Setup, seed: int | str, moves: Iterable[Move]) -> "Match":
        match = cls.start(setup, seed)
        for move in moves:
            match.advance(move)
        return match

    @classmethod
    def load(cls, setup: Setup, snapshot: str | bytes) -> "Match":
        game = find_game(setup.game)(setup)
        try:
            saved = _snapshot_reader(cast(type, game.state_type)).decode(snapshot)
        except msgspec.MsgspecError as error:
            with suppress(msgspec.MsgspecError):  # a newer one may have another shape
                _require_known(msgspec.json.decode(snapshot, type=_Versioned).version)
            raise FileError(f"This is not a saved match of {game.info.title}: {error}") from error
        _require_known(saved.version)
        return cls(game, saved.state, saved.seq, saved.bot_dice)

    def dump(self) -> str:
        """A versioned snapshot. It holds the match's secrets."""
        return msgspec.json.encode(_Snapshot(SNAPSHOT_VERSION, self.seq, self._bot_dice, self.state)).decode()

    @property
    def record(self) -> MatchRecord:
        return self.state.record

    @property
    def finished(self) -> bool:
        return self.decision is None

    def view(self, seat: int | None) -> Any:
        return self.game.view(self.state, seat)

    def milestones(self) -> dict[str, int]:
        return self.game.milestones(self.state)

    def stop(self, result: Result) -> None:
        """End the match off the field, as when a side resigns."""
        self._open_decision()
        self.record.result, self.decision = result, None

    def prompt(self) -> Prompt:
        """The open decision in words. Like the decision, it is for the deciding seat alone."""
        return self.game.prompt(self.state, self._open_decision())

    def play(self, seat: int, move: object) -> list[Event]:
        """Make a seat's move, and return what followed from it."""
        if seat != self._open_decision().seat:
            raise IllegalMoveError("It is not your turn.")
        events: list[Event] = []
        self.advance(move, events)
        return events

    def advance(self, move: object, log: Log = None) -> Move:
        """Make the move of whichever seat is to decide, and return it as it was understood."""
        decision = self._open_decision()
        try:
            checked = decision.check(move)
        except IllegalMoveError as error:
            reasons = self.prompt().unavailable
            items = move if isinstance(move, list) else [move]
            raise IllegalMoveError(next((reasons[item] for item in items if item in reasons), str(error))) from None
        self.game.apply(self.state, decision, checked, log)
        self.seq += 1
        self.decision = self._next_decision()
        return checked

    def would_score(self, move: Move) -> bool:
        """Whether this move would add to the scorebook. It is tried on a copy."""
        ahead = Match.load(self.game.setup, self.dump())
        ahead.advance(move)
        before, after = (sum(len(innings.entries) for innings in one.record.innings) for one in (self, ahead))
        return after > before

    def bot_move(self, name: str = DEFAULT_BOT) -> Move:
        """What a bot would play now, under its seat's orders."""
        decision = self._open_decision()
        seat = decision.seat
        orders = self.game.setup.orders[seat]
        if orders is not NO_ORDERS and (ordered := obey(orders, decision, self.state.crease)) is not None:
            return ordered
        bot = self._bots.get((name, seat))
        if bot is None:
            bot = self._bots[name, seat] = make_bot(self.game, name, seat)
        return bot.move(self.game.view(self.state, seat), decision, self._bot_dice[seat])

    def hint(self) -> Move:
        """What the game's best bot would play now. Asking changes nothing, and asking again gives the same."""
        decision = self._open_decision()
        seat, name = decision.seat, EXPERT_BOT if EXPERT_BOT in self.game.bots else DEFAULT_BOT
        # A person's bot dice never move on, so each hint has its own, or a mixed strategy would always fall one way.
        dice = Dice.named(self._bot_dice[seat].key, "hint", self.seq)
        return make_bot(self.game, name, seat).move(self.view(seat), decision, dice)

    def play_out(self, bots: Sequence[str], moves: list[Move] | None = None) -> None:
        """Bots play both seats to the end. It is `advance(bot_move())` in a loop, less the look-ups for each move."""
        game, state, decision, dice = self.game, self.state, self.decision, self._bot_dice
        view, apply, next_decision, record = game.view, game.apply, game.decision, state.record
        players = [self._player(name, seat) for seat, name in enumerate(bots)]
        moves = [] if moves is None else moves
        before = len(moves)
        while decision is not None:
            seat = decision.seat
            choose, takes_default = players[seat]
            if decision.kind in takes_default:
                move = decision.default
            else:
                move = decision.check(choose(view(state, seat), decision, dice[seat]))
            moves.append(move)
            apply(state, decision, move, None)
            decision = next_decision(state) if record.result is None else None
        self.seq, self.decision = self.seq + len(moves) - before, None

    def _player(self, name: str, seat: int) -> tuple[Callable[[Any, Decision, Dice], Move], Collection[str]]:
        """A bot's way of moving under its seat's orders, and the kinds of decision that need not be put to it."""
        bot, orders = make_bot(self.game, name, seat), self.game.setup.orders[seat]
        if orders == NO_ORDERS:
            return bot.move, getattr(bot, "takes_default", ())

        def move(view: Any, decision: Decision, dice: Dice) -> Move:
            ordered = obey(orders, decision, self.state.crease)
            return bot.move(view, decision, dice) if ordered is None else ordered

        # The bowler is most of the routine, and orders with no plan leave him to the default.
        return move, {"bowler"}.intersection(() if orders.bowling else getattr(bot, "takes_default", ()))

    def _next_decision(self) -> Decision | None:
        """Its default follows the seat's orders, so a manager finds them ticked, and a timeout plays them."""
        if self.state.record.result:
            return None
        decision = self.game.decision(self.state)
        orders = self.game.setup.orders[decision.seat]
        ordered = None if orders == NO_ORDERS else obey(orders, decision, self.state.crease)
        return decision if ordered is None else replace(decision, default=ordered)

    def _open_decision(self) -> Decision:
        if self.decision is None:
            raise IllegalMoveError("The match is over.")
        return self.decision


def simulate(
    setup: Setup, seed: int | str, bots: Sequence[str] = (DEFAULT_BOT, DEFAULT_BOT), *, moves: list[Move] | None = None
) -> MatchRecord:
    """Play a whole match between two bots. Their moves are added to `moves`, if it is given."""
    match = Match.start(setup, seed)
    for side, bot in zip(match.record.sides, bots, strict=True):
        side.bot = bot
    match.game.go_unseen()
    match.play_out(bots, moves)
    return match.record
