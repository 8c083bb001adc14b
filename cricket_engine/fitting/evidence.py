"""What the real matches showed, as it is handed to the `fit` function in a game's `fitting` package."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from cricket_engine.charts.pack import Pack
from cricket_engine.charts.selection import ELEVEN
from cricket_engine.formats import Format
from cricket_engine.scoring.record import MatchRecord

# Called with what is being done, and how much of the whole fit is done, from 0 to 1.
Progress = Callable[[str, float], None]


class Effect(Struct, frozen=True):
    """Natural logarithms of the factors by which runs a ball and wickets a ball differ from the ordinary."""

    runs: float = 0.0
    wickets: float = 0.0


class Skills(Struct, frozen=True):
    batting: Effect
    bowling: Effect
    workload: float  # overs a match, where 1 is a front-line bowler's


class Evidence(Struct, frozen=True):
    format: Format
    matches: list[MatchRecord]  # those that ran their course
    cut_short: int  # how many more were shortened or abandoned
    no_results: int  # of those
    skills: dict[str, Skills]  # by player id
    trial_balls: int  # about how many a game may simulate while it fits
    elevens: dict[str, list[str]] = {}  # by team, where trial matches should have a real side and not the bots' pick

    @property
    def balls_a_match(self) -> float:
        return sum(innings.tally.balls for record in self.matches for innings in record.innings) / len(self.matches)

    def on_trial(self, pack: Pack) -> Pack:
        teams = []
        for team in pack.teams:
            picked = tuple(player for player in team.players if player.id in self.elevens.get(team.name, ()))
            teams.append(replace(team, players=picked) if len(picked) >= ELEVEN else team)
        return replace(pack, teams=tuple(teams))

    def matches_for(self, balls: float) -> int:
        return max(2, round(balls / self.balls_a_match))
