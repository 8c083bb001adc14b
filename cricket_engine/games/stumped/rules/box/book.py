"""Results books: laying one out from a recipe, tilting it, and finding a ball's row."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from sys import intern

from msgspec import Struct
from msgspec.structs import replace

from cricket_engine.games.stumped.rules.box.commentary import narrate
from cricket_engine.games.stumped.rules.box.components import LAST_ROW, BookRow, Gradient, Outcome, Stroke
from cricket_engine.games.stumped.rules.box.positions import POSITIONS, position_named
from cricket_engine.play.randomness import Dice

MOST_TILT = 36
# The rulebook's worked example fixes this one row.
EXAMPLE = BookRow(2218, position="midwicket", text="Good length on middle, worked to midwicket, no run.")


def row_number(drawn: int, modifier: int) -> int:
    """Off either end of the book, the modifier is dropped and only the thousands digit changes."""
    row = drawn + modifier
    if row > LAST_ROW:
        return 4000 + drawn % 1000
    return row if row > 0 else drawn % 1000 or 1


class Play(Struct, gc=False):
    """A row, with all that the scorer needs worked out once."""

    row: BookRow
    text: str
    runs: int
    boundary: int
    direction: int | None
    post: str  # of the fielder who took part, if one did
    plain: bool  # neither an extra nor a wicket
    crossed: bool  # on the run that a run-out cut short

    @classmethod
    def of(cls, row: BookRow) -> "Play":
        runs = row.runs if row.extra in ("", "no-ball") else 0
        boundary = runs if runs in (4, 6) and not row.wicket else 0
        plain, crossed = not (row.extra or row.wicket), row.wicket == "run out" and row.number % 4 < 2
        text = intern(row.text)  # many rows say the same, and a smaller book is quicker to read
        if not row.position:
            return cls(row, text, runs, boundary, None, "", plain, crossed)
        place = POSITIONS[row.position]
        # Strokes to one position fan out a little, as they do on a wagon wheel.
        direction = (place.direction + (row.number * 7 % 25 - 12 if runs else 0)) % 360
        return cls(row, text, runs, boundary, direction, "" if boundary else place.post, plain, crossed)


class _Tilted(dict[int, list[Play]]):
    def __init__(self, make: Callable[[int], list[Play]]) -> None:
        self._make = make

    def __missing__(self, tilt: int) -> list[Play]:
        self[tilt] = self._make(tilt)
        return self[tilt]


class Book:
    """The book as printed is at tilt 0. The others are made when first wanted, by rewriting some of its rows."""

    def __init__(self, rows: Sequence[BookRow], rates: Mapping[Stroke, float]) -> None:
        self.rows = rows
        balls = sum(row.outcome.legal for row in rows)
        # What the bots plan by; the floors keep a book without runs or wickets from dividing by zero.
        self.runs_a_ball = max(sum(row.outcome.total for row in rows), 1) / balls
        self.wickets_a_ball = max(sum(bool(row.wicket) for row in rows), 1) / balls
        self._rates = rates
        self.tilted = _Tilted(self._make)  # by tilt, and then by row number
        self.at_tilt = self.tilted.__getitem__
        self.tilted[0] = [Play.of(row) for row in (rows[0], *rows)]
        self._numbers: dict[Stroke, list[int]] = defaultdict(list)
        for row in rows:
            if (stroke := row.outcome.stroke) and row != EXAMPLE:
                self._numbers[stroke].append(row.number)

    def _make(self, tilt: int) -> list[Play]:
        """Strokes that grow take rows from those that shrink, low rows from low, so that the gradients hold."""
        if abs(tilt) > MOST_TILT:
            return self.tilted[MOST_TILT if tilt > 0 else -MOST_TILT]
        numbers, printed = self._numbers, self.tilted[0]
        weights = [len(rows) * math.exp(self._rates[stroke] * tilt / 100) for stroke, rows in numbers.items()]
        freed: list[int] = []
        copied: list[int] = []
        for rows, wanted in zip(numbers.values(), _share_out(sum(map(len, numbers.values())), weights), strict=True):
            size, halves = len(rows), 2 * abs(wanted - len(rows))
            evenly = [rows[middle // halves] for middle in range(size, halves * size, 2 * size)]
            (copied if wanted > size else freed).extend(evenly)
        plays = list(printed)
        for number, source in zip(sorted(freed), sorted(copied), strict=True):
            plays[number] = printed[source]
        return plays


def generated_rows(recipe: Sequence[Gradient]) -> list[BookRow]:
    """Each outcome gets its share of the rows, spread along its gradient, and commentary to match."""
    counts = _share_out(LAST_ROW, [line.share for line in recipe])
    places = sorted(
        (_place(line.slope, (step + 0.5) / count), index)
        for index, (line, count) in enumerate(zip(recipe, counts, strict=True))
        for step in range(count)
    )
    kinds = [line.outcome for line in recipe]
    outcomes = [kinds[index] for _, index in places]
    example = EXAMPLE.number - 1
    dots = (index for index, outcome in enumerate(outcomes) if outcome == EXAMPLE.outcome)
    nearest_dot = min(dots, key=lambda index: abs(index - example))
    outcomes[nearest_dot] = outcomes[example]
    rows = [_narrated(number, outcome) for number, outcome in enumerate(outcomes, 1)]
    rows[example] = EXAMPLE
    return rows


def imported_rows(rows: Iterable[BookRow]) -> list[BookRow]:
    """In order, with positions spelled our way and plain words for any row that has none."""
    return [
        replace(row, position=position_named(row.position) or "", text=row.text or _plain_words(row))
        for row in sorted(rows, key=lambda row: row.number)
    ]


def _plain_words(row: BookRow) -> str:
    parts = (row.extra, f"{row.runs or 'no'} run{'s' * (row.runs > 1)}", row.wicket, row.position)
    return f"{', '.join(filter(None, parts)).capitalize()}."


@lru_cache(maxsize=8 * LAST_ROW)
def _narrated(number: int, outcome: Outcome) -> BookRow:
    return narrate(number, outcome, Dice(f"commentary/{number}"))


def _place(slope: float, quantile: float) -> float:
    """Where in the book, from 0 to 1, that much of an outcome lies below. Rounded, so that every machine agrees."""
    if abs(slope) < 1e-6:
        return round(quantile, 7)
    return round(math.log1p(quantile * math.expm1(2 * slope)) / (2 * slope), 7)


def _share_out(total: int, weights: Sequence[float]) -> list[int]:
    """Whole numbers in proportion to the weights, carrying each remainder on to the next."""
    whole, so_far, given, counts = sum(weights), 0.0, 0, []
    for weight in weights:
        so_far += weight
        counts.append(round(round(total * so_far / whole, 6)) - given)
        given += counts[-1]
    return counts
