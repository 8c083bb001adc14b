"""How long each innings could have gone on, and what it was chasing. The files often leave this unsaid."""

from cricket_engine.cricsheet import schema
from cricket_engine.play.limited_overs import SUPER_OVER_WICKETS
from cricket_engine.scoring.innings import Innings
from cricket_engine.scoring.record import MatchRecord

FULL_SIDE_WICKETS = 10


def scheduled_overs(info: schema.Info) -> int | None:
    kind = info.match_type.upper()
    if kind in ("TEST", "MDM"):
        return None
    if kind in ("T20", "IT20"):
        return min(info.overs or 20, 20)  # a few wrongly say 50
    return info.overs or (50 if kind in ("ODI", "ODM") else None)


def wicket_limit(innings: Innings, players: int) -> int:
    """A short side is all out sooner. A list of twelve is nearly always eleven and a substitute."""
    if innings.super_over:
        return SUPER_OVER_WICKETS
    limit = min(FULL_SIDE_WICKETS, players - 1) if players > 1 else FULL_SIDE_WICKETS
    return max(limit, innings.tally.wickets)


def set_limits(record: MatchRecord, written: list[schema.Innings], method: str | None) -> None:
    """`method` is the outcome's, which is there if a rain rule changed the target."""
    per_over, main = record.balls_per_over, record.main_innings
    for innings, as_written in zip(record.innings, written, strict=True):
        if target := as_written.target:
            innings.target = target.runs
            innings.ball_limit = _balls(target.overs, per_over) if target.overs else None
    _set_super_overs([innings for innings in record.innings if innings.super_over], per_over)
    if record.overs is None:
        if len(main) == 4 and main[3].target is None:
            last = main[3]
            last.target = max(1, record.aggregate(1 - last.side) - record.aggregate(last.side) + last.tally.runs + 1)
        return
    for innings in main:
        innings.ball_limit = innings.ball_limit or record.overs * per_over
    if len(main) == 2:
        if method is None and not any(one.target for one in written):
            allowed = _overs_allowed(main[0], main[1], per_over) or record.overs
            main[1].ball_limit = min(allowed, record.overs) * per_over
        _set_chase(main[0], main[1], per_over, method)


def _balls(overs: float, per_over: int) -> int:
    whole, part = divmod(round(overs * 10), 10)
    return whole * per_over + part


def _set_super_overs(super_overs: list[Innings], per_over: int) -> None:
    for innings in super_overs:
        innings.ball_limit = per_over
    for first, second in zip(super_overs[::2], super_overs[1::2], strict=False):
        second.target = first.tally.runs + 1


def _overs_allowed(first: Innings, second: Innings, per_over: int) -> int | None:
    """A first innings that stopped at the end of an over, with batters to come, shows how long the match was."""
    overs = first.tally.overs
    if not overs or overs[-1].balls < per_over or first.declared or first.all_out:
        return None
    allowed = overs[-1].number + 1
    return allowed if len(second.tally.overs) <= allowed else None


def _set_chase(first: Innings, second: Innings, per_over: int, method: str | None) -> None:
    if second.target is None and method is None:
        second.target = first.tally.runs + 1
    # Only the chase's overs show that a match was shortened for both sides.
    begun = len(first.tally.overs)
    if second.target == first.tally.runs + 1 and (begun - 1) * per_over < (second.ball_limit or 0):
        first.ball_limit = second.ball_limit
