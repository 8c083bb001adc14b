"""One ball, from the two cards on the table to its runs or wicket."""

from cricket_engine.games.runs_on_the_board.rules.board import FACES, FIRST_LINE, ON_LINE, field_of
from cricket_engine.games.runs_on_the_board.rules.components import BattingBonus, BowlingBonus, Face
from cricket_engine.games.runs_on_the_board.rules.fielding import FOUR, Hit, field_hit, forces_air, forces_snick, hit_of
from cricket_engine.games.runs_on_the_board.rules.state import Rules, Step, TableState
from cricket_engine.play.crease import OUT_ON_A_FREE_HIT

KEEPER = 0  # his place in a field


class BallInPlay:
    """Throws the dice, turns the umpire's cards and spends the bonus cards. It leaves the score to its caller."""

    def __init__(self, rules: Rules, state: TableState) -> None:
        self.state = state
        self.components = components = rules.components
        self.numbers = components.numbers
        self.delivery = components.delivery[state.delivery]
        self.stroke = components.stroke[state.stroke]
        self.batter = rules.squads[state.batting_side].players[state.crease.striker]
        self.bowler = rules.squads[1 - state.batting_side].players[state.crease.bowler]
        self.bowler_kind = self.bowler.kind
        self.field = field_of(state.field)
        self.free_hit = state.crease.free_hit
        self.stars_ahead = self.batter.bat_stars - self.bowler.bowl_stars
        if rules.lent_stars:
            self.stars_ahead += rules.stars_lent(state.batting_side, state.crease.over, self.bowler_kind)
        self._run_in()

    def _run_in(self) -> None:
        """How a ball stands until something happens to it. Class attributes would be slower to read."""
        self.runs = self.byes = self.leg_byes = self.wides = self.no_balls = 0
        self.boundary = self.in_air = self.on_the_pad = False
        self.wicket = ""
        self.line: int | None = None
        self.fielder: int | None = None
        self.steps: list[Step] = []

    def play(self) -> None:
        self.bowl()
        self.settle()

    def bowl(self) -> None:
        if self.stroke.colour == self.delivery.colour:
            self._hit()
        elif forces_snick(self.bowler_kind, self.delivery):
            self.steps.append(("pace", "snick", 0))
            self.follow("snick")
        else:
            die = self._face() + 1
            face = self.delivery.faces[die - 1]
            self.steps.append(("wrong-colour", face, die))
            self.follow(face)

    def settle(self) -> None:
        """Stars and bonus cards have the last word."""
        if self.wicket:
            self._save_batter()
        elif self.boundary:
            self._save_boundary()
        elif not (self.runs or self.wides or self.no_balls) and self._spend("stolen-single"):
            self._steal_a_run()

    def _steal_a_run(self) -> None:
        if self.line is not None:
            self.runs = 1
        elif self.on_the_pad:
            self.leg_byes = 1
        else:
            self.byes = 1

    def follow(self, face: Face) -> None:
        if face == "mishit":
            self._hit()
        elif face == "snick":
            self.snick(self._face(), forces_air(self.bowler_kind, self.delivery))
        elif face == "appeal":
            self.on_the_pad = True
            self._appeal("lbw")
        elif face == "bowled":
            self.wicket = "bowled"
        elif face == "wide":
            self.wides = 1
        elif face == "no-ball":
            self.no_balls = 1

    def _face(self) -> int:
        """Of a die, from 0."""
        return self.state.dice.below(FACES)

    def _hit(self) -> None:
        hit = hit_of(self.stroke, self.delivery, self.bowler_kind, self.numbers)
        if hit.in_air and self.stroke.note != "air":
            self.steps.append(("spin", "air", 0))
        self.run_to(FIRST_LINE[self.stroke.sector] + self._face(), hit)

    def snick(self, line: int, in_air: bool) -> None:
        self.line, self.in_air = line, in_air
        if line == self.field.keeper_line:
            self.steps.append(("snick", "keeper", line + 1))
            self.fielder = KEEPER
            self._appeal("caught")
        elif self.field.cover[line][0] == ON_LINE:
            self.steps.append(("snick", "slip", line + 1))
            self.fielder = self.field.nearest(line, deep=False)
            if self._throw("slip", self.numbers.slip_catch_faces):
                self.wicket = "caught"
        else:
            self.run_to(line, Hit(self.numbers.snick_runs, self.in_air))

    def run_to(self, line: int, hit: Hit) -> None:
        fielded = field_hit(hit, self.field.cover[line], self.numbers)
        self.steps.append(("line", fielded.how, line % FACES + 1))
        self.line, self.in_air, self.runs = line, hit.in_air, fielded.runs
        if fielded.how == "caught" or (fielded.just_wide and self._spend_on_a_wicket("blinder")):
            self.runs, self.wicket = 0, "caught"
            self.fielder = self.field.nearest(line, deep=hit.runs >= FOUR)
        elif fielded.how == "gap":
            self.boundary = fielded.runs >= FOUR
        else:
            self.fielder = self.field.nearest(line, fielded.deep)
            if fielded.run_out_chance and self._throw_at_the_stumps():
                self.wicket = "run out"
            elif fielded.how == "stopped" and self._spend("overthrow"):
                self.runs += self.numbers.overthrow_runs

    def _throw_at_the_stumps(self) -> bool:
        return self._spend("direct-hit") or self._throw("run-out", self.numbers.run_out_faces)

    def _appeal(self, dismissal: str) -> None:
        """Each side's bonus card can call for one more verdict. Nobody troubles the umpire on a free hit."""
        if self.free_hit:
            self.steps.append(("free-hit", "not-out", 0))
            return
        out = self._verdict()
        while self._spend("review") if out else self._spend("second-appeal"):
            out = self._verdict()
        if out:
            self.wicket = dismissal

    def _verdict(self) -> bool:
        umpire = self.state.umpire
        umpire.append(umpire.pop(0))
        self.steps.append(("verdict", umpire[-1], 0))
        return umpire[-1] in self.components.given_out

    def _save_batter(self) -> None:
        """What costs him nothing is tried before his bonus card."""
        earned = self.wicket not in OUT_ON_A_FREE_HIT
        if earned and self.free_hit:
            self.steps.append(("free-hit", "not-out", 0))
            self.wicket = ""
        elif (
            (earned and self._outclasses("batter-stars", self.stars_ahead))
            or (self.wicket == "caught" and self._spend("dropped-catch"))
            or self._spend("reprieve")
        ):
            self.wicket = ""

    def _save_boundary(self) -> None:
        if self._outclasses("bowler-stars", -self.stars_ahead):
            self.runs, self.boundary = 1, False
        elif self.runs == FOUR and self._spend("diving-stop"):
            self.runs, self.boundary = self.numbers.diving_stop_runs, False

    def _outclasses(self, step: str, stars_ahead: int) -> bool:
        return stars_ahead > 0 and self._throw(step, min(stars_ahead, self.numbers.most_star_faces))

    def _throw(self, step: str, faces: int) -> bool:
        """It comes off on the highest `faces` faces."""
        die = self.state.dice.roll()
        success = die > FACES - faces
        self.steps.append((step, "yes" if success else "no", die))
        return success

    def _spend_on_a_wicket(self, bonus: BowlingBonus) -> bool:
        return not self.free_hit and self._spend(bonus)

    def _spend(self, bonus: BattingBonus | BowlingBonus) -> bool:
        """A bonus card plays itself at its first chance."""
        cards = self.state.batting if bonus in self.state.batting.bonus else self.state.bowling
        if bonus not in cards.bonus:
            return False
        cards.discard(bonus)
        self.steps.append(("bonus", bonus, 0))
        return True
