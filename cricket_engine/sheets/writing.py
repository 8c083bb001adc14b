"""Writing CSV that a spreadsheet opens as data, never as formulas."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from cricket_engine.charts.teams import Player, Rating, Team
from cricket_engine.sheets.choices import SET_LABELS

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
# What a spreadsheet would turn into a number or a date.
_FRAGILE = re.compile(
    r"\d[\d.,:/-]*(e[-+]?\d+)?|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*-\d+", re.IGNORECASE
)


def guarded(text: str) -> str:
    """Text that would be taken for a formula gets an apostrophe, which `unguarded` takes off again."""
    return f"'{text}" if text.lstrip("'").startswith(FORMULA_STARTS) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and text.lstrip("'").startswith(FORMULA_STARTS) else text


def is_fragile(id_: str) -> bool:
    return bool(_FRAGILE.fullmatch(id_.lstrip("'")))


def guarded_id(id_: str) -> str:
    """An apostrophe keeps an id such as 721e0199 as text."""
    return f"'{id_}" if is_fragile(id_) else id_


def unguarded_id(text: str) -> str:
    return text.removeprefix("'") if is_fragile(text) else text


def csv_line(row: Iterable[object]) -> str:
    """One row. Numbers stay numbers, negative or not; None is an empty cell."""
    line = io.StringIO()
    csv.writer(line).writerow(guarded(cell) if isinstance(cell, str) else cell for cell in row)
    return line.getvalue()


def write_chart(teams: Sequence[Team], pack: str = "") -> str:
    """Our own chart, which reads back as the same teams. A column that nobody fills is left out.

    `pack` is the name of the pack on a site to which it should go back.
    """
    rows = [
        {"Team": team.name} | player_cells(player) | (team_cells(team) if place == 0 else {})
        for team in teams
        for place, player in enumerate(team.players)
    ]
    for row in rows:
        row["Id"] = guarded_id(str(row["Id"]))
        row["Longroom pack"] = guarded_id(pack) or None
    header = [name for name in dict.fromkeys(key for row in rows for key in row) if _filled(rows, name)]
    header.sort(key=lambda name: name == "Longroom pack")
    return csv_line(header) + "".join(csv_line(row.get(name) for name in header) for row in rows)


def _filled(rows: list[dict[str, object]], name: str) -> bool:
    return any(row.get(name) is not None for row in rows)


def team_cells(team: Team) -> dict[str, object]:
    ground, (colour, trim, *_) = team.ground, (*team.colours, None, None)
    return {
        "Ground": ground and ground.name,
        "Ground runs": ground and ground.runs,
        "Ground spin": ground and ground.spin,
        "Team short name": team.short_name,
        "Team colour": colour,
        "Team trim": trim,
    }


def player_cells(player: Player) -> dict[str, object]:
    cells: dict[str, object] = {
        "Player": player.name,
        "Role": player.role,
        "Keeper": "yes" if player.keeper else "no",
        "Bats": player.bats,
        "Bowls": player.style or player.bowls,
        "Country": player.country,
        "Overseas": "yes" if player.overseas else None,
        "Base price (lakh)": player.base_price,
    }
    for key, label in SET_LABELS.items():
        for field in Rating.__struct_fields__:
            value = getattr(player.ratings.get(key), field, None)
            is_default = value == 0 and field in ("matches", "tempo", "threat")
            cells[f"{label} {field}"] = None if is_default else value
    cells |= {"Id": player.id, "Born": player.born, "Full name": player.full_name}
    return cells | {f"{game}: {key}": value for game, card in player.cards.items() for key, value in card.items()}
