"""Where a season stands. The table that people read and the one that seeds the playoffs are both this one."""

from dataclasses import dataclass

import msgspec

from cricket_engine.competition import Outcome, Plan, Progress, Row, progress
from league.models import Entry, Season


@dataclass(frozen=True)
class Table:
    stage: str
    lines: list[tuple[Entry, Row[int]]]
    playoff_places: int


def plan_of(season: Season) -> Plan[int]:
    return msgspec.json.decode(season.plan, type=Plan[int])


def progress_of(season: Season) -> Progress[int]:
    stored = season.fixtures.filter(outcome__isnull=False).values_list("number", "outcome")
    return progress(plan_of(season), {number: msgspec.convert(outcome, Outcome) for number, outcome in stored})


def tables_of(season: Season) -> list[Table]:
    entries = {entry.pk: entry for entry in season.league.entries.all()}
    places = plan_of(season).competition.playoff_places
    return [
        Table(stage, [(entries[row.team], row) for row in rows], places)
        for stage, rows in progress_of(season).tables.items()
    ]
