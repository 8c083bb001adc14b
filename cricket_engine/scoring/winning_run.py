"""A match ends at the winning run (Law 16.6). Nothing after it is scored, but a boundary counts in full."""

from cricket_engine.scoring.entries import NOT_WICKETS, ScoreEntry
from cricket_engine.words import counted

_TO_THE_ROPE = 4


def end_at_the_winning_run(entry: ScoreEntry, needed: int) -> None:
    """Take off a ball whatever came after the last of the runs that were `needed`."""
    if not entry.ball or entry.runs + entry.extras < needed:
        return
    dismissed = any(wicket.kind not in NOT_WICKETS for wicket in entry.wickets)
    entry.wickets = tuple(wicket for wicket in entry.wickets if wicket.kind in NOT_WICKETS)
    total, call = entry.total, entry.no_balls + min(entry.wides, 1)
    left = needed - call - entry.penalty  # the run for a wide or a no-ball counts as soon as it is called
    if left <= 0:
        entry.runs = entry.boundary = entry.byes = entry.leg_byes = 0
        entry.wides = min(entry.wides, 1)
    elif entry.boundary:
        entry.runs = min(entry.runs, max(entry.boundary, left))
    else:
        entry.runs = min(entry.runs, left)
        entry.byes, entry.leg_byes = _extras_until(entry.byes, left), _extras_until(entry.leg_byes, left)
        entry.wides = entry.wides and 1 + _extras_until(entry.wides - 1, left)
    if entry.total < total:
        entry.text += f" The match ended at the winning run, so this ball is worth {counted(entry.total, 'run')}."
    elif dismissed:
        entry.text += " But the winning run came first: not out."


def _extras_until(runs: int, needed: int) -> int:
    return runs if runs == _TO_THE_ROPE else min(runs, needed)
