"""A match as a spectator sees it: the table's public events, with the score after each over."""

import time

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from cricket_engine.cli.scorebook import fixture, line
from cricket_engine.play.events import Event
from cricket_engine.play.match import Match
from cricket_engine.play.series import Meeting
from cricket_engine.scoring.innings import Innings
from cricket_engine.scoring.overs import overs_text
from cricket_engine.scoring.record import MatchRecord
from cricket_engine.words import counted

STYLES = {"wicket": "bold red", "toss": "yellow", "innings": "bold", "result": "bold green"}


def broadcast(console: Console, meeting: Meeting, delay: float) -> MatchRecord:
    """Plays the same match as `meeting.play()`."""
    events: list[Event] = []
    match = Match.start(meeting.setup, meeting.seed, events)
    record = match.record
    record.id = meeting.id
    for side, bot in zip(record.sides, meeting.bots, strict=True):
        side.bot = bot
    console.print(line(fixture(record), "bold underline"))
    shown: dict[int, int] = {}  # by innings: the overs that were complete when its score was last shown
    while True:
        for event in events:
            if event.visible_to(None) and event.text:
                console.print(Padding(line(event.text, _style(event)), (0, 0, 0, 2), expand=False))
                if delay > 0:
                    time.sleep(delay)
        events.clear()
        _show_scores(console, match.record, shown)
        if match.decision is None:
            return match.record
        match.advance(match.bot_move(meeting.bots[match.decision.seat]), events)


def _style(event: Event) -> str:
    return STYLES.get(event.kind, "")


def _show_scores(console: Console, record: MatchRecord, shown: dict[int, int]) -> None:
    for number, innings in enumerate(record.innings):
        over = record.result is not None or innings is not record.innings[-1]
        complete = -1 if over else innings.tally.balls // record.balls_per_over
        if shown.get(number, 0) != complete and innings.entries:
            shown[number] = complete
            console.rule(_score(record, innings, over), align="left", style="dim")


def _score(record: MatchRecord, innings: Innings, over: bool) -> Text:
    tally = innings.tally
    overs = overs_text(tally.balls, record.balls_per_over)
    text = line(f"{record.sides[innings.side].name} {tally.runs}/{tally.wickets} ({overs})", "bold cyan")
    if record.by_ball:
        last = innings.entries[-1].over
        text.append(
            "  " + " ".join(entry.symbol for entry in innings.entries if entry.over == last), "not bold default"
        )
    if not over and innings.target is not None and innings.target > tally.runs:
        left = f" from {counted(innings.balls_left, 'ball')}" if innings.balls_left and record.by_ball else ""
        text.append(f"  {innings.target - tally.runs} to win{left}", "not bold yellow")
    return text
