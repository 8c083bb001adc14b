"""The headline of a match that is still being played."""

from cricket_engine.scoring.innings import Innings
from cricket_engine.scoring.record import MatchRecord
from cricket_engine.scoring.report.phrases import position, spelt, total


def state_of_play(record: MatchRecord) -> tuple[str, str]:
    """A headline and, until there is an innings to tell of, an opening paragraph."""
    if any(innings.entries for innings in record.innings):
        return _situation(record, record.innings[-1]), ""
    home, away = record.sides
    if record.toss is None:
        return f"{home.name} meet {away.name}", "Play has not begun."
    winner, batting = record.sides[record.toss.winner].name, record.sides[record.toss.batting_first].name
    return f"{batting} to bat first", f"{winner} won the toss and chose to {record.toss.choice}."


def _situation(record: MatchRecord, innings: Innings) -> str:
    name, where = record.sides[innings.side].name, " in the super over" if innings.super_over else ""
    if innings.target is not None and not innings.closed:
        balls = f" from {spelt(innings.balls_left, 'ball')}" if record.by_ball and innings.balls_left else ""
        return f"{name} need {spelt(innings.target - innings.tally.runs, 'run')}{balls or ' to win'}{where}"
    if record.overs is None and len(record.innings) > 1:
        lead = record.aggregate(innings.side) - record.aggregate(1 - innings.side)
        if not lead:
            return "The scores are level"
        return f"{name} {'lead' if lead > 0 else 'trail'} by {spelt(abs(lead), 'run')}"
    if not innings.entries:
        return f"{name} to bat{where}"
    if innings.all_out and not innings.super_over:
        return f"{name} are all out for {innings.tally.runs}"
    return f"{name} are {total(innings) if where else position(record, innings)}{where}"
