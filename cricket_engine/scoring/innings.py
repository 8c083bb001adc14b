"""One side's turn to bat."""

from functools import cached_property

from msgspec import Struct

from cricket_engine.errors import ScoringError
from cricket_engine.scoring.entries import ScoreEntry, Wicket
from cricket_engine.scoring.tally import Tally
from cricket_engine.scoring.winning_run import end_at_the_winning_run


class Innings(Struct, omit_defaults=True, dict=True):
    """Only the facts are stored; `tally` is folded from them."""

    side: int
    ball_limit: int | None = None  # legal balls allowed, after any cut for rain
    target: int | None = None  # runs needed to win
    wicket_limit: int = 10
    super_over: bool = False
    declared: bool = False
    forfeited: bool = False
    penalty_before: int = 0
    penalty_after: int = 0
    absent: list[str] = []  # could not bat
    entries: list[ScoreEntry] = []

    @cached_property
    def tally(self) -> Tally:
        tally = Tally()
        tally.add_penalty(self.penalty_before)
        for entry in self.entries:
            tally.add(entry)
        tally.add_penalty(self.penalty_after)
        return tally

    @property
    def all_out(self) -> bool:
        tally = self.tally
        return tally.wickets + tally.retired - tally.stand_ins + len(self.absent) >= self.wicket_limit

    @property
    def target_reached(self) -> bool:
        return self.target is not None and self.tally.runs >= self.target

    @property
    def balls_left(self) -> int | None:
        if self.ball_limit is None:
            return None
        left = self.ball_limit - self.tally.balls
        return left if left > 0 else 0

    @property
    def first_over(self) -> int:
        """From 0. A scenario can begin in mid-innings, and its balls are numbered from there."""
        return self.entries[0].over if self.entries else 0

    @property
    def closed(self) -> bool:
        return self.all_out or self.target_reached or self.balls_left == 0 or self.declared or self.forfeited

    def add(self, entry: ScoreEntry) -> None:
        """Score an entry as it is played, cutting it short if it wins the match.

        A real match, miscounts and all, is built with `entries` instead.
        """
        tally = self.tally
        if tally.balls == self.ball_limit and entry.ball:
            raise ScoringError(f"The innings has had all {self.ball_limit} of its balls.")
        if self.target is not None:
            end_at_the_winning_run(entry, self.target - tally.runs)
        tally.add(entry)
        self.entries.append(entry)

    def retire(self, player: str) -> None:
        """A batter leaves hurt after the latest entry."""
        self.entries[-1].wickets += (Wicket(player, "retired hurt"),)
        self.__dict__.pop("tally", None)
