"""What is on the table. Both seats and the spectators see the same."""

from msgspec import Struct

from cricket_engine.games.stumped.components import Field, Intent
from cricket_engine.games.stumped.rules import OVERS_A_DAY, OVERS_A_SESSION, Rules
from cricket_engine.games.stumped.state import Lineup, Reading, StumpedState
from cricket_engine.play.crease import Crease
from cricket_engine.scoring.entries import Entry
from cricket_engine.scoring.innings import Innings

_BEFORE_PLAY = Innings(0)


class StumpedView(Struct, gc=False):
    seat: int | None
    lineups: tuple[Lineup, Lineup]
    crease: Crease
    pitch: int | None  # a place in PITCHES
    innings: int  # from 1; 0 before play
    batting: int
    super_over: bool
    runs: int
    wickets: int
    balls: int
    balls_left: int | None
    target: int | None
    clock: int  # overs of the match that are gone, bowled or lost
    bowled: dict[str, int]
    spells: dict[str, tuple[int, int]]
    intent: Intent
    field: Field
    entries: list[Entry]  # one for each of the readings
    readings: list[Reading]
    incoming: str
    par: int | None  # by Duckworth-Lewis, in a chase that rain could end
    lead: int | None = None  # of the batting side; this and the rest are for Tests
    day: int | None = None
    session: int | None = None  # 1 to 3
    overs_left: int | None = None  # in the match


def view_of(rules: Rules, state: StumpedState, seat: int | None) -> StumpedView:
    record = state.record
    number = len(record.innings)
    innings = record.innings[-1] if number else _BEFORE_PLAY
    tally = innings.tally
    view = StumpedView(
        seat,
        state.lineups,
        state.crease,
        state.pitch,
        number,
        innings.side,
        innings.super_over,
        tally.runs,
        tally.wickets,
        tally.balls,
        innings.ball_limit and innings.ball_limit - tally.balls,
        innings.target,
        state.clock,
        state.bowled,
        state.spells,
        state.intent,
        state.field,
        (innings if innings.entries or number < 2 else record.innings[-2]).entries[-len(state.readings) :],
        state.readings,
        state.incoming,
        state.par,
    )
    if rules.overs is None:
        day, over = divmod(min(state.clock, rules.match_overs - 1), OVERS_A_DAY)
        view.day, view.session = day + 1, over // OVERS_A_SESSION + 1
        view.lead = record.aggregate(innings.side) - record.aggregate(1 - innings.side)
        view.overs_left = max(0, rules.match_overs - state.clock)
    return view
