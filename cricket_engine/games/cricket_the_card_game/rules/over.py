"""One over's cards and the arithmetic of its runs. Previews run the same sums on a copy."""

from typing import Literal

from msgspec import Struct

from cricket_engine.structs import often_changed

Credit = tuple[str, int]  # a batter and his runs
MAIDEN = "maiden"


class Minus(Struct, gc=False):
    """A Tight Line or Restrict card on the table."""

    card: str
    restrict: bool
    value: int
    challenged: bool = False
    beaten: bool = False


@often_changed
class Over(Struct, gc=False):
    number: int  # from 1; a super over counts as the last of an innings
    room: int  # runs that it can still yield
    turn: Literal["bowl", "bat"] = "bowl"
    runs: int = 0
    laid: list[tuple[int, str]] = []  # each card played, with its seat
    attempts: int = 1  # goes that the bowler has left
    faced: list[str] = []  # batters whom he has had a go at
    special: str = ""  # "concede", "maiden" or "bowl-again", which cannot share a turn
    minus: list[Minus] = []
    restrict: int = 0  # the Restrict cards in force, added up
    tight: int = 0  # and the Tight Lines
    held: list[Credit] = []  # card runs that Restrict has stopped, earliest first
    won: int = 0  # the value of cards beaten in challenges
    won_paid: int = 0  # the part of it that Tight Lines left
    shares: list[Credit] = []  # what Times Two would double
    challenged: bool = False  # by the batting side
    doubled: bool = False

    @property
    def maiden(self) -> bool:
        return self.special == MAIDEN

    @property
    def restrict_left(self) -> int:
        return self.restrict - sum([runs for _, runs in self.held]) if self.restrict else 0

    @property
    def rate_cut(self) -> int:
        """Tight Lines already taken from a challenge's gain are not taken again."""
        return max(0, self.tight - (self.won - self.won_paid))

    @property
    def doubles(self) -> int:
        return sum([runs for _, runs in self.shares])

    def lay(self, minus: Minus) -> None:
        self.minus.append(minus)
        self._count(minus, minus.value)

    def open_cards(self) -> list[str]:
        """Those that may yet be challenged, each named once."""
        cards = []
        for minus in self.minus:
            if not (minus.challenged or minus.card in cards):
                cards.append(minus.card)
        return cards

    def open_to_challenge(self, card: str) -> Minus:
        return next(minus for minus in self.minus if minus.card == card and not minus.challenged)

    def score(self, runs: int) -> int:
        """Add runs from any source, and return as many as count."""
        runs = self._counting(runs)
        self.runs += runs
        self.room -= runs
        return runs

    def hit(self, batter: str, value: int) -> int:
        """A run card. Restrict comes off the earliest."""
        if stopped := self.restrict and min(value, self.restrict_left):
            self.held.append((batter, stopped))
        return self._share(batter, value - stopped)

    def beat(self, minus: Minus, striker: str) -> tuple[int, list[Credit]]:
        """A challenge is won: the striker's gain, and card runs that the beaten card had already stopped."""
        minus.beaten = True
        self._count(minus, -minus.value)
        self.won += minus.value
        gain = max(0, self.won - self.tight - self.won_paid)
        self.won_paid += gain
        held, self.held = self.held, []
        freed = [(batter, self.hit(batter, runs)) for batter, runs in held]
        return self._share(striker, gain), [credit for credit in freed if credit[1]]

    def double(self) -> list[Credit]:
        self.doubled = True
        extra: dict[str, int] = {}
        for batter, runs in self.shares:
            extra[batter] = extra.get(batter, 0) + self.score(runs)
        return [credit for credit in extra.items() if credit[1]]

    def rate_due(self, run_rate: int) -> int:
        """What a run rate would add now."""
        runs = run_rate - self.rate_cut if self.tight else run_rate
        return self._counting(runs) if runs > 0 else 0

    def _counting(self, runs: int) -> int:
        return 0 if self.special == MAIDEN else runs if runs < self.room else self.room

    def _share(self, batter: str, runs: int) -> int:
        if runs := self.score(runs):
            self.shares.append((batter, runs))
        return runs

    def _count(self, minus: Minus, change: int) -> None:
        if minus.restrict:
            self.restrict += change
        else:
            self.tight += change
