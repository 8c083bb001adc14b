"""What a series came to, counted as it goes so that no match need be kept."""

from collections import Counter
from math import sqrt

from msgspec import Struct, field

from cricket_engine.scoring.record import MatchRecord


class Wins(Struct):
    played: int = 0
    won: int = 0
    lost: int = 0

    @property
    def share(self) -> float | None:
        """Of the matches that had a winner."""
        decided = self.won + self.lost
        return self.won / decided if decided else None

    @property
    def interval(self) -> tuple[float, float] | None:
        """Where the true share lies, 19 times in 20 (Wilson's interval)."""
        if (share := self.share) is None:
            return None
        decided, z = self.won + self.lost, 1.96
        centre = share + z * z / (2 * decided)
        spread = z * sqrt(share * (1 - share) / decided + (z / (2 * decided)) ** 2)
        scale = 1 + z * z / decided
        return max(0.0, (centre - spread) / scale), min(1.0, (centre + spread) / scale)

    def add(self, side: int, winner: int | None) -> None:
        self.played += 1
        self.won += winner == side
        self.lost += winner == 1 - side


class Summary(Struct):
    matches: int = 0
    results: Counter[str] = field(default_factory=Counter)  # by kind; a tie stays one when a super over settles it
    by_bot: dict[str, Wins] = {}
    by_team: dict[str, Wins] = {}
    at_home: Wins = field(default_factory=Wins)
    batting_first: Wins = field(default_factory=Wins)
    first_innings_runs: list[int] = []
    first_innings_wickets: int = 0
    first_innings_balls: int = 0
    first_innings_all_out: int = 0

    def add(self, record: MatchRecord) -> None:
        assert record.result is not None
        winner = record.result.winner
        self.matches += 1
        self.results[record.result.kind] += 1
        self.at_home.add(0, winner)
        for seat, side in enumerate(record.sides):
            self.by_team.setdefault(side.name, Wins()).add(seat, winner)
            if side.bot:
                self.by_bot.setdefault(side.bot, Wins()).add(seat, winner)
        if record.innings:
            first = record.innings[0]
            self.batting_first.add(first.side, winner)
            self.first_innings_runs.append(first.tally.runs)
            self.first_innings_wickets += first.tally.wickets
            self.first_innings_balls += first.tally.balls
            self.first_innings_all_out += first.all_out
