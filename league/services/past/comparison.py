"""A replay beside real life, both as they stood after the same fixtures."""

from collections.abc import Callable
from dataclasses import dataclass

from cricket_engine.competition import Row
from cricket_engine.past.seasons import RealMatch
from league.models import Fixture, Season, TeamSeason
from league.services.packs.charts import person_of
from league.services.seasons.real_life import RealLife
from league.services.stats import standings, statistics

LEADERS = 10


@dataclass(frozen=True)
class Leader:
    name: str
    number: int | None  # in the league, if he has played in the replay
    ours: int
    real: int


@dataclass(frozen=True)
class Result:
    fixture: Fixture
    real: RealMatch
    changed: bool  # it has been played, and history's winner did not win it


@dataclass(frozen=True)
class Comparison:
    played: int
    tables: dict[str, list[tuple[TeamSeason, Row[int], Row[str]]]]
    results: list[Result]
    leaders: dict[str, list[Leader]]  # by "runs" and "wickets"

    @property
    def changed(self) -> int:
        return sum(result.changed for result in self.results)


def compare(season: Season, life: RealLife) -> Comparison:
    real, fixtures = life.season, list(season.fixtures.for_listing())
    played = [fixture.number for fixture in fixtures if fixture.status == Fixture.Status.FINISHED]
    then = {row.team: row for rows in real.standing(played).tables.values() for row in rows}
    tables = {
        table.stage: [(team, row, then[life.names[team.entry_id]]) for team, row in table.lines]
        for table in standings.tables_of(season)
    }
    results = [
        Result(one, match, one.number in played and life.names.get(one.winner_id or 0) != match.winner)
        for one, match in zip(fixtures, real.matches, strict=False)
    ]
    lines = statistics.figures(season.totals.all(), "player__key", "player__name", "player__number", "player")
    ours, theirs = {person_of(line.of["player__key"]): line for line in lines}, real.figures(played)

    def leaders(figure: Callable[[object], int]) -> list[Leader]:
        found = [
            Leader(line.of["player__name"], line.of["player__number"], figure(line), figure(theirs.get(id_)))
            for id_, line in ours.items()
        ]
        found += [Leader(line.name, None, 0, figure(line)) for id_, line in theirs.items() if id_ not in ours]
        found.sort(key=lambda one: (-max(one.ours, one.real), -one.ours, one.name))
        return [one for one in found[:LEADERS] if one.ours or one.real]

    best = {key: leaders(lambda line, key=key: getattr(line, key, 0)) for key in ("runs", "wickets")}  # type: ignore[misc]
    return Comparison(len(played), tables, results, best)
