"""An innings, over by over."""

from msgspec import Struct

from cricket_engine.scoring.record import MatchRecord
from cricket_engine.scoring.scorecard import Named


class OverSummary(Struct):
    """`innings` counts from 1 and `over` from 0, as a delivery's do."""

    innings: int
    over: int
    bowler: Named  # who began it
    balls: int | None  # legal ones; None in a game without balls
    runs: int
    wickets: int
    team_runs: int
    team_wickets: int


def over_by_over(record: MatchRecord, number: int) -> list[OverSummary]:
    innings = record.innings[number - 1]
    fielding, runs, wickets, overs = record.sides[1 - innings.side], innings.penalty_before, 0, []
    for over in innings.tally.overs:
        runs, wickets = runs + over.runs, wickets + over.wickets
        bowler, balls = Named(over.bowler, fielding.name_of(over.bowler)), over.balls if record.by_ball else None
        overs.append(OverSummary(number, over.number, bowler, balls, over.runs, over.wickets, runs, wickets))
    return overs
