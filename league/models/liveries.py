"""What a team's crest shows, as one short column: its letters and then its colours, as in HBR#112233#ffffff."""

import re
from typing import NamedTuple

from django.db import models

from cricket_engine.charts.teams import Team

_MOST_LETTERS = 4
_STORED = re.compile(r"(.*?)(#[0-9a-f]{6})?(#[0-9a-f]{6})?", re.DOTALL)


class Livery(NamedTuple):
    letters: str
    colours: tuple[str, ...]  # the shirt, and perhaps its trim


def livery_of(team: Team) -> str:
    """Empty for a team that has neither."""
    return (team.short_name or "")[:_MOST_LETTERS] + "".join(team.colours[:2])


def read_livery(stored: str) -> Livery:
    """Any text reads as one, and only a true colour as a colour."""
    found = _STORED.fullmatch(stored)
    assert found is not None
    return Livery(found[1][:_MOST_LETTERS], tuple(filter(None, found.groups()[1:])))


def livery_field() -> "models.CharField[str, str]":
    return models.CharField(max_length=18, blank=True, default="", db_default="", editable=False)
