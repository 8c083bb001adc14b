"""What every command shares: its arguments, its two streams and its exit codes."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from cricket_engine.errors import SetupError

if TYPE_CHECKING:
    from rich.console import Console

PROGRAM = "cricket-engine"
BAD_INPUT, BAD_ARGUMENTS = 1, 2
PIPED_WIDTH = 120

Source = Annotated[
    Path,
    typer.Argument(metavar="SOURCE", help="Cricsheet matches: one JSON file, a folder or a zip.", readable=False),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]

# Names come from files, and a control character in one could drive the terminal.
_CONTROLS = dict.fromkeys({*range(32), *range(127, 160)} - {ord("\n")}, " ")


def printable(text: str) -> str:
    return text.translate(_CONTROLS)


def print_json(value: object) -> None:
    """On one line, in UTF-8 whatever the locale."""
    sys.stdout.buffer.write(msgspec.json.encode(value) + b"\n")


def complain(message: str) -> None:
    print(f"{PROGRAM}: {printable(message)}", file=sys.stderr)


@contextmanager
def checking_arguments() -> Iterator[None]:
    """What the engine refuses in here is a fault in the arguments, and not in a file."""
    try:
        yield
    except SetupError as error:
        complain(str(error))
        raise typer.Exit(BAD_ARGUMENTS) from error


def console(stderr: bool = False) -> "Console":
    """Square brackets in a name are not markup here; style with rich's Text."""
    from rich.console import Console  # slow to import, and `--json` needs none of it

    class Screen(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError  # rich would exit 1, which means bad input

    width = None if (sys.stderr if stderr else sys.stdout).isatty() else PIPED_WIDTH
    return Screen(stderr=stderr, markup=False, highlight=False, emoji=False, width=width)
