"""Who is in, who is bowling and who faces next: the laws of ends and overs, written once."""

from msgspec import Struct

from cricket_engine.scoring.entries import ScoreEntry
from cricket_engine.scoring.overs import BALLS_PER_OVER, BALLS_PER_SET
from cricket_engine.structs import often_changed

VACANT = ""
OUT_ON_A_FREE_HIT = frozenset({"run out", "obstructing the field"})


@often_changed
class Crease(Struct, gc=False):
    waiting: list[str] = []  # yet to bat, in order
    striker: str = VACANT
    non_striker: str = VACANT
    bowler: str = VACANT  # vacant between overs
    last_bowler: str = VACANT
    over: int = 0  # from 0
    ball: int = 0  # legal balls so far in this over
    free_hit: bool = False
    per_over: int = BALLS_PER_OVER

    @property
    def needs_batter(self) -> bool:
        return not (self.striker and self.non_striker)

    def send_in(self, player: str) -> None:
        """The new batter takes the vacant end, the striker's first."""
        self.waiting.remove(player)
        if self.striker:
            self.non_striker = player
        else:
            self.striker = player

    def remove(self, player: str) -> None:
        if self.striker == player:
            self.striker = VACANT
        elif self.non_striker == player:
            self.non_striker = VACANT

    def change_ends(self) -> None:
        self.striker, self.non_striker = self.non_striker, self.striker

    def end_over(self) -> None:
        if self.per_over != BALLS_PER_SET or self.over & 1:  # the Hundred changes ends after every second set
            self.striker, self.non_striker = self.non_striker, self.striker
        self.last_bowler, self.bowler = self.bowler, VACANT
        self.over += 1
        self.ball = 0

    def follow(self, delivery: ScoreEntry, free_hits: bool = False, crossed: bool = False) -> None:
        """Move on after a delivery. `crossed` says that the batters passed on the run that a run-out cut short."""
        ran = delivery.runs + delivery.byes + delivery.leg_byes + (1 if crossed else 0)
        for wicket in delivery.wickets:
            self.remove(wicket.player)
        if delivery.wides or delivery.no_balls:
            if (ran + max(delivery.wides - 1, 0)) & 1:
                self.change_ends()
            self.free_hit = self.free_hit or (free_hits and delivery.no_balls > 0)
        else:
            self.free_hit = False
            self.count_ball(ran)

    def count_ball(self, ran: int) -> bool:
        """Move on after a legal ball. True if it ends the over."""
        if ran & 1:
            self.striker, self.non_striker = self.non_striker, self.striker
        self.ball += 1
        if self.ball != self.per_over:
            return False
        self.end_over()
        return True
