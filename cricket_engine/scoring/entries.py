"""What a scorer writes down: one line for each delivery, or for each play in a game without balls."""

from msgspec import Struct

from cricket_engine.structs import often_changed

BOWLERS_WICKETS = frozenset({"bowled", "caught", "caught and bowled", "lbw", "stumped", "hit wicket"})
NOT_WICKETS = frozenset({"retired hurt", "retired not out"})


class Wicket(Struct, omit_defaults=True, gc=False):
    """A batter leaves. `kind` is Cricsheet's word for how; two kinds, NOT_WICKETS, cost no wicket."""

    player: str
    kind: str
    fielders: tuple[str, ...] = ()


class Replacement(Struct, omit_defaults=True, gc=False):
    """One player takes another's place: as `role` ("batter" or "bowler") or, with no role, in the side."""

    side: int
    player_in: str
    player_out: str | None
    reason: str
    role: str | None = None


@often_changed
class ScoreEntry(Struct, omit_defaults=True, gc=False):
    """People are named by id. Extras hold runs, so a wide that goes for four has `wides=5`."""

    over: int  # from 0
    batter: str
    non_striker: str  # empty when the last batter stands alone
    bowler: str
    runs: int = 0  # off the bat
    boundary: int = 0  # 4 or 6 if the batter is credited with one
    text: str = ""  # commentary
    direction: int | None = None  # degrees clockwise from straight behind the keeper: 90 is square leg, 270 point
    wickets: tuple[Wicket, ...] = ()
    wides: int = 0
    no_balls: int = 0
    byes: int = 0
    leg_byes: int = 0
    penalty: int = 0
    free_hit: bool = False
    replacements: tuple[Replacement, ...] = ()  # made just before this entry
    ball: bool = True  # False for a play in a game that has overs but no balls

    @property
    def extras(self) -> int:
        return self.wides + self.no_balls + self.byes + self.leg_byes + self.penalty

    @property
    def total(self) -> int:
        return self.runs + self.extras

    @property
    def legal(self) -> bool:
        return self.ball and not (self.wides or self.no_balls)

    @property
    def symbol(self) -> str:
        """The scorebook's shorthand, such as 4, 2b, 1wd, 1nb+4 or 1+W."""
        extras = (self.wides, "wd"), (self.no_balls, "nb"), (self.byes, "b"), (self.leg_byes, "lb"), (self.penalty, "p")
        parts = [f"{runs}{suffix}" for runs, suffix in extras if runs]
        if self.runs:
            parts.append(str(self.runs))
        if any(wicket.kind not in NOT_WICKETS for wicket in self.wickets):
            parts.append("W")
        return "+".join(parts) or "0"
