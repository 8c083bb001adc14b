"""`cricket-engine simulate`"""

import sys

from cricket_engine.cli import series_options as shared
from cricket_engine.cli.output import AsJson, console, print_json
from cricket_engine.play.registry import DEFAULT_GAME
from cricket_engine.play.summary import Summary
from cricket_engine.scoring.scorecard import scorecard


def simulate(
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
) -> None:
    """Play many matches between bots, and sum them up."""
    series = shared.make_series(game, format_, rules, pack, teams, bots, options, out, source, at)
    seed, summary = shared.chosen_seed(seed), Summary()
    records = series.play(matches, seed)
    if sys.stderr.isatty() and not as_json:
        from rich.progress import track

        records = iter(track(records, "Playing", matches, console=console(stderr=True), transient=True))
    for record in records:
        if out is not None:
            shared.write_match(record, series.game.info, out)
        if as_json:
            print_json(scorecard(record))
        else:
            summary.add(record)
    if not as_json:
        from cricket_engine.cli.series_report import show_summary

        show_summary(console(), shared.heading(series, seed), summary, out)
