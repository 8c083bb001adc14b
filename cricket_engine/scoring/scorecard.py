"""The scorecard: the stored and published form of a match's figures."""

from msgspec import Struct

from cricket_engine.scoring.entries import Wicket
from cricket_engine.scoring.innings import Innings
from cricket_engine.scoring.overs import overs_text
from cricket_engine.scoring.record import MatchRecord, Side
from cricket_engine.scoring.result import describe
from cricket_engine.scoring.tally import BatterLine, Extras

SCORECARD_VERSION = 1


class TeamCard(Struct):
    name: str
    bot: str | None
    captain: str | None
    keeper: str | None


class ResultCard(Struct):
    winner: str | None
    text: str
    kind: str | None  # win, tie, draw or no result; None while play goes on


class TossCard(Struct):
    winner: str
    choice: str


class Named(Struct):
    id: str
    name: str


class BattingCard(Named):
    runs: int
    balls: int | None
    fours: int
    sixes: int
    out: bool
    dismissal: str


class BowlingCard(Named):
    balls: int | None
    overs: str
    maidens: int
    runs: int
    wickets: int
    wides: int
    no_balls: int


class FallCard(Named):
    wicket: int
    runs: int
    overs: str


class InningsCard(Struct):
    team: str
    side: int
    super_over: bool
    runs: int
    wickets: int
    balls: int | None
    overs: str
    all_out: bool
    declared: bool
    target: int | None
    extras: Extras
    batting: list[BattingCard]
    did_not_bat: list[Named]
    bowling: list[BowlingCard]
    fall_of_wickets: list[FallCard]


class Scorecard(Struct):
    """`balls` is None throughout for a game that has none."""

    version: int
    id: str
    teams: list[TeamCard]
    toss: TossCard | None
    result: ResultCard
    innings: list[InningsCard]
    notes: list[str]


def scorecard(record: MatchRecord) -> Scorecard:
    sides, toss, result = record.sides, record.toss, record.result
    winner = None if result is None or result.winner is None else sides[result.winner].name
    return Scorecard(
        SCORECARD_VERSION,
        record.id,
        [TeamCard(side.name, side.bot, side.captain, side.keeper) for side in sides],
        TossCard(sides[toss.winner].name, toss.choice) if toss else None,
        ResultCard(winner, describe(record), result.kind if result else None),
        [_innings_card(record, innings) for innings in record.innings],
        list(record.notes),
    )


def dismissal_text(wicket: Wicket, bowler: str, fielding: Side) -> str:
    """Such as "c Y b Z" or "run out (X/Y)"."""
    by = f"b {fielding.name_of(bowler)}"
    names = []
    for fielder in wicket.fielders:
        names.append(fielding.players[fielder] if fielder in fielding.players else _substitute(fielding, fielder))
    fielders = "/".join(names)
    match wicket.kind:
        case "bowled":
            return by
        case "caught" if wicket.fielders != (bowler,):
            return f"c {fielders or '?'} {by}"
        case "caught" | "caught and bowled":
            return f"c & {by}"
        case "stumped":
            return f"st {fielders or '?'} {by}"
        case "lbw" | "hit wicket":
            return f"{wicket.kind} {by}"
    return f"{wicket.kind} ({fielders})" if fielders else wicket.kind


def _substitute(side: Side, fielder: str) -> str:
    name = side.substitutes.get(fielder)
    return f"sub ({name})" if name else "sub"


def _innings_card(record: MatchRecord, innings: Innings) -> InningsCard:
    tally, per_over, by_ball = innings.tally, record.balls_per_over, record.by_ball
    batting, fielding = record.sides[innings.side], record.sides[1 - innings.side]
    maidens = tally.maidens(per_over)
    waiting = {} if innings.super_over else batting.players
    return InningsCard(
        team=batting.name,
        side=innings.side,
        super_over=innings.super_over,
        runs=tally.runs,
        wickets=tally.wickets,
        balls=tally.balls if by_ball else None,
        overs=overs_text(tally.balls, per_over),
        all_out=innings.all_out,
        declared=innings.declared,
        target=innings.target,
        extras=tally.extras,
        batting=[_batting_card(id_, line, batting, fielding, by_ball) for id_, line in tally.batters.items()],
        did_not_bat=[Named(id_, name) for id_, name in waiting.items() if id_ not in tally.batters],
        bowling=[
            BowlingCard(
                id_,
                fielding.name_of(id_),
                line.balls if by_ball else None,
                overs_text(line.balls, per_over),
                maidens[id_],
                line.runs,
                line.wickets,
                line.wides,
                line.no_balls,
            )
            for id_, line in tally.bowlers.items()
        ],
        fall_of_wickets=[
            FallCard(fall.player, batting.name_of(fall.player), fall.wicket, fall.runs, record.when_text(innings, fall))
            for fall in tally.falls
        ],
    )


def _batting_card(id_: str, line: BatterLine, batting: Side, fielding: Side, by_ball: bool) -> BattingCard:
    how = dismissal_text(line.left, line.bowler, fielding) if line.left else "not out"
    balls = line.balls if by_ball else None
    return BattingCard(id_, batting.name_of(id_), line.runs, balls, line.fours, line.sixes, line.out, how)
