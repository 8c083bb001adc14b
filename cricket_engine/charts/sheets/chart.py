"""Reading a team chart."""

import csv
import hashlib
import io
import re
from collections import Counter
from typing import Any

import msgspec
from msgspec import Struct

from cricket_engine.charts.sheets.writing import unguarded
from cricket_engine.charts.teams import Player, Team
from cricket_engine.errors import FileError


class Chart(Struct, frozen=True):
    teams: tuple[Team, ...]
    notices: tuple[str, ...] = ()


def read_chart(data: bytes, filename: str) -> Chart:
    """Raises FileError with every problem."""
    try:
        rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))
    except (UnicodeDecodeError, csv.Error) as error:
        raise FileError(f"{filename} cannot be read: {error}") from error
    squads: dict[str, list[Player]] = {}
    seen: Counter[tuple[str, str]] = Counter()
    problems = []
    for number, row in enumerate(rows, 2):
        cells = {key.strip(): unguarded(value.strip()) for key, value in row.items() if key and value}
        team, name = cells.get("Team", "Team"), cells.get("Player", "")
        seen[team, name] += 1
        digest = hashlib.sha256(f"{team}\n{name}\n{seen[team, name]}".casefold().encode()).hexdigest()[:4]
        id_ = "-".join([*re.findall("[a-z0-9]+", name.lower()), digest])
        try:
            squads.setdefault(team, []).append(_player(cells, id_))
        except msgspec.ValidationError as error:
            problems.append(f"Row {number}: {error}")
    if problems or not squads:
        raise FileError("\n".join([f"{filename} cannot be used as a chart.", *problems]))
    return Chart(tuple(Team(name, tuple(players)) for name, players in squads.items()))


def _player(cells: dict[str, str], id_: str) -> Player:
    fields: dict[str, Any] = {"id": id_, "ratings": {}, "cards": {}, "keeper": cells.get("Role") == "wicketkeeper"}
    for heading, value in cells.items():
        first, _, rest = heading.lower().partition(" ")
        if first in ("t20", "odi", "test"):
            fields["ratings"].setdefault(first, {})[rest] = value
        elif first.endswith(":"):
            fields["cards"].setdefault(first[:-1], {})[rest] = int(value) if re.fullmatch(r"-?\d+", value) else value
        elif first in ("keeper", "overseas"):
            fields[first] = value == "yes"
        else:
            fields[{"player": "name", "base": "base_price"}.get(first, first)] = value
    return msgspec.convert(fields, Player, strict=False)
