"""The parts of the file that we read and write, under Cricsheet's own names. Unknown keys are passed over."""

from typing import Annotated

import msgspec
from msgspec import Struct

EXTENSION_VERSION = 1
Count = Annotated[int, msgspec.Meta(ge=0, le=100_000)]
Name = Annotated[str, msgspec.Meta(min_length=1)]


class Runs(Struct, omit_defaults=True, gc=False):
    batter: Count
    extras: Count
    total: Count
    non_boundary: bool = False


class Extras(Struct, omit_defaults=True, gc=False):
    wides: Count = 0
    noballs: Count = 0
    byes: Count = 0
    legbyes: Count = 0
    penalty: Count = 0


class Fielder(Struct, omit_defaults=True):
    name: str | None = None
    substitute: bool = False


class Wicket(Struct, omit_defaults=True):
    player_out: Name
    kind: str
    fielders: list[Fielder] = []


class Replacement(Struct, omit_defaults=True, rename={"player_in": "in", "player_out": "out"}):
    player_in: Name
    player_out: str | None = None
    reason: str | None = None
    team: str | None = None
    role: str | None = None


class Replacements(Struct, omit_defaults=True):
    match: list[Replacement] = []
    role: list[Replacement] = []


class Delivery(Struct, omit_defaults=True, gc=False):
    batter: Name
    bowler: Name
    non_striker: str
    runs: Runs
    extras: Extras | None = None
    wickets: list[Wicket] | None = None
    replacements: Replacements | None = None


class Over(Struct):
    over: Count
    deliveries: list[Delivery]


class Target(Struct, omit_defaults=True):
    overs: Count | Annotated[float, msgspec.Meta(ge=0, le=100_000)] | None = None  # 9.2 is 56 balls
    runs: Count | None = None


class PenaltyRuns(Struct, omit_defaults=True):
    pre: Count = 0
    post: Count = 0


class Innings(Struct, omit_defaults=True):
    team: str
    overs: list[Over] | None = None  # a forfeited innings has none
    target: Target | None = None
    super_over: bool = False
    declared: bool = False
    forfeited: bool = False
    penalty_runs: PenaltyRuns | None = None
    absent_hurt: list[str] = []


class Margin(Struct, omit_defaults=True):
    innings: Count | None = None
    runs: Count | None = None
    wickets: Count | None = None


class Outcome(Struct, omit_defaults=True):
    winner: str | None = None
    by: Margin | None = None
    result: str | None = None
    method: str | None = None
    eliminator: str | None = None
    bowl_out: str | None = None


class Toss(Struct):
    winner: str | None = None
    decision: str | None = None


class Event(Struct, omit_defaults=True):
    name: str | None = None
    match_number: int | str | None = None
    group: int | str | None = None
    stage: str | None = None


class Registry(Struct):
    people: dict[str, str] = {}


class Info(Struct, omit_defaults=True):
    dates: Annotated[list[str], msgspec.Meta(min_length=1)]
    match_type: str
    teams: tuple[str, str]
    outcome: Outcome
    balls_per_over: Annotated[int, msgspec.Meta(ge=1, le=12)] | None = None
    overs: Count | None = None
    gender: str | None = None
    team_type: str | None = None
    season: int | str | None = None
    event: Event | None = None
    city: str | None = None
    venue: str | None = None
    toss: Toss | None = None
    players: dict[str, list[str]] = {}
    registry: Registry | None = None


class SideExtension(Struct, omit_defaults=True):
    people: dict[str, tuple[Name, str]] = {}  # the name in the file, to our id and name where they differ from it
    captain: str | None = None
    keeper: str | None = None
    bot: str | None = None


class InningsExtension(Struct, omit_defaults=True):
    wicket_limit: Count
    ball_limit: Count | None = None
    target: Count | None = None
    boundaries: dict[int, Count] = {}  # by place in the innings, where the runs do not tell


class Extension(Struct, omit_defaults=True):
    """What our scorecard has and Cricsheet has no key for. Other programs can ignore it."""

    version: int
    sides: tuple[SideExtension, SideExtension]
    innings: list[InningsExtension]
    notes: list[str] = []
    result_text: str | None = None
    tie_break: str | None = None
    unfinished: bool = False


class Meta(Struct, omit_defaults=True):
    data_version: str | float | None = None
    created: str | None = None
    revision: int | None = None
    longroom: Extension | None = None


class File(Struct, kw_only=True):
    meta: Meta = msgspec.field(default_factory=Meta)
    info: Info
    innings: list[Innings]
