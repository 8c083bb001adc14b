"""`cricket-engine play`"""

import sys
from typing import Annotated

import typer

from cricket_engine.cli import series_options as shared
from cricket_engine.cli.broadcast import broadcast
from cricket_engine.cli.output import AsJson, console, print_json
from cricket_engine.cli.scorebook import line, show_scorecard
from cricket_engine.play.registry import DEFAULT_GAME
from cricket_engine.scoring.scorecard import scorecard

WATCHING_DELAY = 0.25

Delay = Annotated[
    float | None,
    typer.Option(
        metavar="SECONDS", min=0, max=60, help=f"The pause after each line: {WATCHING_DELAY} on a terminal, else none."
    ),
]


def play(
    game: shared.Game = DEFAULT_GAME,
    format_: shared.Format = None,
    rules: shared.Rules = None,
    pack: shared.PackName = None,
    teams: shared.Teams = None,
    bots: shared.Bots = None,
    options: shared.Options = None,
    matches: shared.Matches = 1,
    seed: shared.Seed = None,
    out: shared.Out = None,
    source: shared.From = None,
    at: shared.At = None,
    as_json: AsJson = False,
    delay: Delay = None,
) -> None:
    """Watch a match between two bots as it is played."""
    series = shared.make_series(game, format_, rules, pack, teams, bots, options, out, source, at)
    seed, screen = shared.chosen_seed(seed), console()
    if delay is None:
        delay = WATCHING_DELAY if sys.stdout.isatty() else 0
    for meeting in series.meetings(matches, seed):
        if as_json:
            record = meeting.play()
            print_json(scorecard(record))
        else:
            screen.print(line(shared.heading(series, seed), "dim"))
            record = broadcast(screen, meeting, delay)
            screen.line()
            show_scorecard(screen, record)
        if out is not None:
            shared.write_match(record, series.game.info, out)
