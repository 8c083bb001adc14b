"""`cricket-engine score`"""

import typer

from cricket_engine.cli.output import BAD_INPUT, AsJson, Source, complain, console, print_json
from cricket_engine.cricsheet import read_matches
from cricket_engine.errors import FileError
from cricket_engine.scoring.scorecard import scorecard

MOST_FAILURES = 20


def score(source: Source, as_json: AsJson = False) -> None:
    """Score real or exported matches from their deliveries."""
    failures = 0

    def pass_over(error: FileError) -> None:
        nonlocal failures
        failures += 1
        complain(str(error))
        if failures == MOST_FAILURES:
            raise FileError(f"{source}: stopped after {MOST_FAILURES} files that could not be read.")

    screen = None if as_json else console()
    for match in read_matches(source, on_error=pass_over):
        for warning in match.warnings:
            complain(f"warning: {match.record.id}: {warning}")
        if screen is None:
            print_json(scorecard(match.record))
        else:
            from cricket_engine.cli.scorebook import show_scorecard

            show_scorecard(screen, match.record)
            screen.line()
    if failures:
        raise typer.Exit(BAD_INPUT)
