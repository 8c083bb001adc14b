"""What differs between two charts of one team, in words."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from cricket_engine.charts.teams import Player, Team
from cricket_engine.sheets.choices import SET_LABELS
from cricket_engine.sheets.writing import player_cells, team_cells

_LABELS = {"Player": "Name"}  # where a chart's heading would not do in a sentence


class PlayerChange(Struct, frozen=True):
    name: str  # or the team's, for a change of ground or colours
    change: Literal["added", "removed", "changed"]
    details: tuple[str, ...] = ()  # such as "ODI bat 3 → 5"


class TeamChange(Struct, frozen=True):
    name: str
    change: Literal["new", "changed", "unchanged"]
    players: tuple[PlayerChange, ...] = ()  # empty if only their order has changed, or the team is new


def team_change(old: Team | None, new: Team) -> TeamChange:
    if old is None or old == new:
        return TeamChange(new.name, "unchanged" if old else "new")
    return TeamChange(new.name, "changed", tuple(_player_changes(old, new)))


def _player_changes(old: Team, new: Team) -> Iterator[PlayerChange]:
    if details := _differences(team_cells(old), team_cells(new)):
        yield PlayerChange(new.name, "changed", details)
    before = {player.id: player for player in old.players}
    for player in new.players:
        if player.id not in before:
            yield PlayerChange(player.name, "added")
        elif (was := before.pop(player.id)) != player:
            yield PlayerChange(player.name, "changed", player_details(was, player))
    yield from (PlayerChange(player.name, "removed") for player in before.values())


def player_details(old: Player, new: Player) -> tuple[str, ...]:
    both = [key for key in old.ratings if key in new.ratings]
    was, now = (player_cells(replace(one, ratings={key: one.ratings[key] for key in both})) for one in (old, new))
    return (
        *_differences(was, now),
        *(
            f"new {SET_LABELS[key]} ratings, bat {rating.bat} and bowl {rating.bowl}"
            for key, rating in new.ratings.items()
            if key not in both
        ),
        *(f"no {SET_LABELS[key]} ratings" for key in old.ratings if key not in both),
    )


def _differences(was: dict[str, object], now: dict[str, object]) -> tuple[str, ...]:
    cells = [(_LABELS.get(key, key), was.get(key), now.get(key)) for key in was | now if was.get(key) != now.get(key)]
    return tuple(f"{key} {_shown(before)} → {_shown(after)}" for key, before, after in cells)


def _shown(value: object) -> object:
    return "none" if value is None else value
