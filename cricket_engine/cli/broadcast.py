"""A match as a spectator sees it: the table's public events, with the score after each over."""

import time

from rich.console import Console
from rich.text import Text

from cricket_engine.cli.scorebook import fixture, line
from cricket_engine.play.events import Event
from cricket_engine.play.match import Match
from cricket_engine.play.series import Meeting
from cricket_engine.scoring.innings import Innings
from cricket_engine.scoring.overs import overs_text
from cricket_engine.scoring.record import MatchRecord
from cricket_engine.words import counted

STYLES = {"wicket": "bold red", "toss": "yellow", "over": "bold cyan", "innings": "bold", "result": "bold green"}
CLOSED = -1


def broadcast(console: Console, meeting: Meeting, delay: float) -> MatchRecord:
    """Plays the same match as `meeting.play()`."""
    opening: list[Event] = []
    match = Match.start(meeting.setup, meeting.seed, opening)
    record = match.record
    record.id = meeting.id
    for side, bot in zip(record.sides, meeting.bots, strict=True):
        side.bot = bot
    console.print(line(fixture(record), "bold underline"))
    log = _LiveLog(console, record, delay)
    log.extend(opening)
    log.show()
    while match.decision is not None:
        match.advance(match.bot_move(meeting.bots[match.decision.seat]), log)
        log.show()
    return record


class _LiveLog(list[Event]):
    """Shows each event as it is added, since one move may run on into the next over or innings."""

    def __init__(self, console: Console, record: MatchRecord, delay: float) -> None:
        super().__init__()
        self._console, self._record, self._delay = console, record, delay
        self._entries = 0  # in the whole match, when the last event was shown
        self._overs: dict[int, int] = {}  # by innings: how many were complete when its score was last shown

    def append(self, event: Event) -> None:
        super().append(event)
        self.show()

    def show(self) -> None:
        for event in self:
            if event.visible_to(None) and event.text:
                for row in line(event.text, self._style(event)).wrap(self._console, self._console.width - 2):
                    row.rstrip()
                    self._console.print(Text("  ") + row)
                if self._delay > 0:
                    time.sleep(self._delay)
        # In a game without balls the record cannot tell when an over has ended, so its events give the score.
        if self._record.by_ball and any(event.visible_to(None) for event in self):
            self._show_scores()
        self.clear()

    def _style(self, event: Event) -> str:
        innings = self._record.innings
        before, self._entries = self._entries, sum(len(one.entries) for one in innings)
        if self._entries > before and innings[-1].entries:
            entry = innings[-1].entries[-1]
            if entry.wickets or entry.boundary:
                return STYLES["wicket"] if entry.wickets else "green"
        return STYLES.get(event.kind, "")

    def _show_scores(self) -> None:
        record = self._record
        for number, innings in enumerate(record.innings):
            overs = CLOSED if innings.closed else innings.tally.balls // record.balls_per_over
            if self._overs.get(number, 0) not in (overs, CLOSED) and innings.entries:
                self._overs[number] = overs
                self._console.rule(_score(record, innings), align="left", style="dim")


def _score(record: MatchRecord, innings: Innings) -> Text:
    tally, last = innings.tally, innings.entries[-1].over
    overs = overs_text(tally.balls, record.balls_per_over)
    text = line(f"{record.sides[innings.side].name} {tally.runs}/{tally.wickets} ({overs})", STYLES["over"])
    text.append("  " + " ".join(entry.symbol for entry in innings.entries if entry.over == last), "not bold default")
    if innings.target is not None and not innings.closed:
        left = f" from {counted(innings.balls_left, 'ball')}" if innings.balls_left else ""
        text.append(f"  {innings.target - tally.runs} to win{left}", "not bold yellow")
    return text
