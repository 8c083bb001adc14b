"""The fold that turns entries into figures. Nothing else in the project adds up a score."""

from msgspec import Struct, field

from cricket_engine.scoring.entries import BOWLERS_WICKETS, NOT_WICKETS, ScoreEntry, Wicket
from cricket_engine.scoring.overs import BALLS_PER_OVER
from cricket_engine.structs import often_changed


@often_changed
class BatterLine(Struct, gc=False):
    runs: int = 0
    balls: int = 0
    fours: int = 0
    sixes: int = 0
    left: Wicket | None = None  # how he left; a retirement is cleared when he comes back
    bowler: str = ""  # who was bowling when he left

    @property
    def out(self) -> bool:
        return self.left is not None and self.left.kind not in NOT_WICKETS


@often_changed
class BowlerLine(Struct, gc=False):
    balls: int = 0
    runs: int = 0
    wickets: int = 0
    wides: int = 0
    no_balls: int = 0


@often_changed
class OverLine(Struct, gc=False):
    number: int
    bowler: str  # who began it
    runs: int = 0
    uncharged: int = 0  # the runs that do not count against the bowler
    balls: int = 0
    wickets: int = 0
    shared: bool = False


class Fall(Struct, gc=False):
    wicket: int
    runs: int
    balls: int
    player: str


@often_changed
class Extras(Struct, gc=False):
    wides: int = 0
    no_balls: int = 0
    byes: int = 0
    leg_byes: int = 0
    penalty: int = 0


@often_changed
class Tally(Struct, gc=False):
    """Running figures. `balls` are legal balls; where a game has none, each over begun counts as six."""

    runs: int = 0
    wickets: int = 0
    balls: int = 0
    retired: int = 0  # off the field and not out
    stand_ins: int = 0  # who joined the side to bat in a retired batter's place
    batters: dict[str, BatterLine] = {}  # in order of arrival
    bowlers: dict[str, BowlerLine] = {}
    overs: list[OverLine] = []
    falls: list[Fall] = []
    extras: Extras = field(default_factory=Extras)

    def add(self, entry: ScoreEntry) -> None:
        bowler, over = self.open_lines(entry.over, entry.batter, entry.non_striker, entry.bowler, entry.ball)
        faced = entry.ball and not entry.wides
        legal = faced and not entry.no_balls
        self.add_stroke(self.batters[entry.batter], bowler, over, entry.runs, entry.boundary, faced, legal)
        if entry.wides or entry.no_balls or entry.byes or entry.leg_byes or entry.penalty:
            self._add_extras(entry, bowler, over)
        if entry.wickets:
            self._add_wickets(entry, bowler, over)

    def open_lines(
        self, number: int, batter: str, non_striker: str, bowler: str, by_ball: bool = True
    ) -> tuple[BowlerLine, OverLine]:
        """Make room for a delivery that is about to be scored, in the over of this number."""
        if batter not in self.batters or non_striker not in self.batters or self.retired:
            self._arrive(batter, non_striker)
        if bowler in self.bowlers:
            line = self.bowlers[bowler]
        else:
            line = self.bowlers[bowler] = BowlerLine()
        if not self.overs or (over := self.overs[-1]).number != number:
            self.overs.append(over := OverLine(number, bowler))
            if not by_ball:
                over.balls = BALLS_PER_OVER
                self.balls += BALLS_PER_OVER
                line.balls += BALLS_PER_OVER
        elif over.bowler != bowler:
            over.shared = True
        return line, over

    def add_stroke(
        self,
        batter: BatterLine,
        bowler: BowlerLine,
        over: OverLine,
        runs: int,
        boundary: int,
        faced: bool = True,
        legal: bool = True,
    ) -> None:
        """All that there is to most balls, so a game that holds the open lines may score those by this alone."""
        if runs:
            self.runs += runs
            batter.runs += runs
            bowler.runs += runs
            over.runs += runs
            if boundary == 4:
                batter.fours += 1
            elif boundary == 6:
                batter.sixes += 1
        if faced:
            batter.balls += 1
        if legal:
            self.balls += 1
            bowler.balls += 1
            over.balls += 1

    def add_penalty(self, runs: int) -> None:
        """Runs awarded on no delivery."""
        self.runs += runs
        self.extras.penalty += runs

    def maidens(self, per_over: int = BALLS_PER_OVER) -> dict[str, int]:
        """Each bowler's maidens. An over that the umpire miscounted is complete once another follows it."""
        counts = dict.fromkeys(self.bowlers, 0)
        for over in self.overs:
            if over.runs > over.uncharged or over.shared:
                continue
            if over.balls >= per_over or over is not self.overs[-1]:
                counts[over.bowler] += 1
        return counts

    def _arrive(self, *players: str) -> None:
        for player in players:
            line = self.batters.get(player)
            if line is None:
                if player:
                    self.batters[player] = BatterLine()
            elif line.left and not line.out:
                line.left = None
                self.retired -= 1

    def _add_extras(self, entry: ScoreEntry, bowler: BowlerLine, over: OverLine) -> None:
        extras, total = self.extras, entry.extras
        self.runs += total
        over.runs += total
        if entry.wides:
            extras.wides += entry.wides
            bowler.wides += 1
        if entry.no_balls:
            extras.no_balls += entry.no_balls
            bowler.no_balls += 1
        charged = entry.wides + entry.no_balls
        bowler.runs += charged
        if total != charged:
            extras.byes += entry.byes
            extras.leg_byes += entry.leg_byes
            extras.penalty += entry.penalty
            over.uncharged += total - charged

    def _add_wickets(self, entry: ScoreEntry, bowler: BowlerLine, over: OverLine) -> None:
        for wicket in entry.wickets:
            line = self.batters.setdefault(wicket.player, BatterLine())
            if line.left and not line.out:
                self.retired -= 1
            line.left, line.bowler = wicket, entry.bowler
            if wicket.kind in NOT_WICKETS:
                self.retired += 1
                self.stand_ins += any(not one.role and one.player_out == wicket.player for one in entry.replacements)
                continue
            self.wickets += 1
            over.wickets += 1
            bowler.wickets += wicket.kind in BOWLERS_WICKETS
            self.falls.append(Fall(self.wickets, self.runs, self.balls, wicket.player))
