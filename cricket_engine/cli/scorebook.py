"""A scorecard for people."""

from collections.abc import Iterator

from rich.console import Console
from rich.text import Text

from cricket_engine.cli.columns import columns
from cricket_engine.cli.output import printable
from cricket_engine.scoring.overs import run_rate
from cricket_engine.scoring.record import MatchRecord
from cricket_engine.scoring.scorecard import InningsCard, scorecard


def show_scorecard(console: Console, record: MatchRecord) -> None:
    console.print(Text("\n").join(_match(record)), soft_wrap=True)


def line(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def fixture(record: MatchRecord) -> str:
    return " v ".join(f"{side.name} ({side.bot})" if side.bot else side.name for side in record.sides)


def _match(record: MatchRecord) -> Iterator[Text]:
    card = scorecard(record)
    yield line(fixture(record), "bold underline")
    yield line(", ".join(filter(None, (f"Match {card.id}", record.venue, record.date))), "dim")
    if card.toss:
        yield line(f"{card.toss.winner} won the toss and chose to {card.toss.choice}", "dim")
    for innings, figures in zip(record.innings, card.innings, strict=True):
        yield Text()
        if innings.forfeited:
            yield line(f"{figures.team} forfeited the innings", "bold")
            continue
        yield line(_total(figures), "bold cyan")
        yield from _batting(figures, [record.sides[innings.side].name_of(player) for player in innings.absent])
        if figures.bowling:
            yield Text()
            yield _bowling(figures, record.balls_per_over)
    yield Text()
    yield from (line(note, "dim") for note in card.notes)
    yield line(card.result.text, "bold green")


def _total(innings: InningsCard) -> str:
    score = (
        f"{innings.runs} all out" if innings.all_out and not innings.super_over else f"{innings.runs}/{innings.wickets}"
    )
    target = f", target {innings.target}" if innings.target else ""
    title = f"Super over: {innings.team}" if innings.super_over else innings.team
    return f"{title} {score}{' declared' if innings.declared else ''} ({innings.overs} overs{target})"


def _batting(innings: InningsCard, absent: list[str]) -> Iterator[Text]:
    rows: list[list[object]] = [["Batting", "", "R", "B", "4s", "6s", "SR"]]
    for one in innings.batting:
        rate = f"{100 * one.runs / one.balls:.1f}" if one.balls else "-"
        rows.append([one.name, one.dismissal, one.runs, one.balls, one.fours, one.sixes, rate])
    extras = innings.extras
    kinds = {"b": extras.byes, "lb": extras.leg_byes, "w": extras.wides, "nb": extras.no_balls, "pen": extras.penalty}
    parts = ", ".join(f"{kind} {runs}" for kind, runs in kinds.items() if runs)
    rows.append(["Extras", parts, sum(kinds.values()), "", "", "", ""])
    yield columns(rows if innings.balls is not None else [row[:3] for row in rows], words=2)
    falls = [f"{fall.wicket}-{fall.runs} ({fall.name}, {fall.overs})" for fall in innings.fall_of_wickets]
    waiting = [player.name for player in innings.did_not_bat if player.name not in absent]
    for label, items in (("Absent", absent), ("Did not bat", waiting), ("Fall of wickets", falls)):
        if items:
            yield line(f"{label}: {', '.join(items)}", "dim")


def _bowling(innings: InningsCard, per_over: int) -> Text:
    rows: list[list[object]] = [["Bowling", "O", "M", "R", "W", "Econ", "wd", "nb"]]
    for one in innings.bowling:
        rate = run_rate(one.runs, one.balls or 0, per_over)
        economy = "-" if rate is None else f"{float(rate):.2f}"
        rows.append([one.name, one.overs, one.maidens, one.runs, one.wickets, economy, one.wides, one.no_balls])
    return columns(rows if innings.balls is not None else [row[:5] for row in rows])
