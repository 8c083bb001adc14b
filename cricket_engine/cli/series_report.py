"""A series' summary for people."""

import statistics
from collections.abc import Iterator
from pathlib import Path

from rich.console import Console
from rich.text import Text

from cricket_engine.cli.columns import columns
from cricket_engine.cli.scorebook import line
from cricket_engine.play.summary import Summary, Wins
from cricket_engine.scoring.overs import run_rate

RESULTS = {"win": "won outright", "tie": "tied", "draw": "drawn", "no result": "with no result"}


def show_summary(console: Console, heading: str, summary: Summary, out: Path | None) -> None:
    console.print(Text("\n\n").join(_parts(heading, summary, out)), soft_wrap=True)


def _parts(heading: str, summary: Summary, out: Path | None) -> Iterator[Text]:
    results = ", ".join(
        f"{summary.results[kind]:,} {words}" for kind, words in RESULTS.items() if summary.results[kind]
    )
    played = "1 match" if summary.matches == 1 else f"{summary.matches:,} matches"
    yield line(heading, "bold") + line(f"\n{played}: {results}", "not bold")
    if summary.first_innings_runs:
        yield _first_innings(summary)
    sections = {
        "Bot": summary.by_bot,
        "Team": dict(sorted(summary.by_team.items(), key=lambda item: (-(item[1].share or 0), item[0]))),
        "Side": {"At home": summary.at_home, "Batting first": summary.batting_first},
    }
    for title, wins in sections.items():
        if len(wins) == 1:
            yield line(f"Both sides were played by {next(iter(wins))}.")
        else:
            rows = [_row(name, figures) for name, figures in wins.items()]
            yield columns([[title, "Played", "Won", "Lost", "Won %", "95% range"], *rows])
    if out is not None:
        yield line(f"The matches are in {out}, as Cricsheet JSON.")


def _row(name: str, wins: Wins) -> list[object]:
    share = "-" if wins.share is None else f"{100 * wins.share:.1f}"
    interval = "-".join(f"{100 * bound:.0f}" for bound in wins.interval or ()) or "-"
    return [name, wins.played, wins.won, wins.lost, share, interval]


def _first_innings(summary: Summary) -> Text:
    totals = summary.first_innings_runs
    figures = {
        "First innings": "",
        "Mean": f"{statistics.fmean(totals):.1f}",
        "SD": f"{statistics.stdev(totals):.1f}" if len(totals) > 1 else "-",
        "Lowest": min(totals),
        "Median": f"{statistics.median(totals):g}",
        "Highest": max(totals),
        "Wickets": f"{summary.first_innings_wickets / len(totals):.1f}",
        "Run rate": f"{float(run_rate(sum(totals), summary.first_innings_balls) or 0):.2f}",
        "All out": f"{summary.first_innings_all_out / len(totals):.0%}",
    }
    return columns([list(figures), list(figures.values())])
