"""Plain aligned columns. Rich's tables take longer to lay out than a match takes to score."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from cricket_engine.cli.output import printable


def columns(rows: Sequence[Sequence[object]], words: int = 1) -> Text:
    """The first row is the heading. The first `words` columns are set to the left, and the figures to the right."""
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    heading, *lines = (
        "  ".join(_padded(cell, widths[place], place < words) for place, cell in enumerate(row)).rstrip()
        for row in cells
    )
    return Text.assemble((heading, "dim"), *(f"\n{line}" for line in lines))


def _padded(cell: str, width: int, left: bool) -> str:
    gap = " " * (width - cell_len(cell))
    return cell + gap if left else gap + cell
