"""A season's table, fixtures, statistics and deliveries as CSV, and its matches as a Cricsheet archive."""

import tempfile
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import IO

from django.db.models import QuerySet

from cricket_engine.scoring.entries import ScoreEntry
from cricket_engine.sheets import csv_line
from league.errors import RefusedError
from league.models import Match, Season
from league.models.leagues import name_in_season
from league.services.matches import matches
from league.services.stats import standings, statistics

Rows = Iterator[Sequence[object]]
BYTE_ORDER_MARK = "\ufeff"  # without it, Excel misreads every accent
_ROWS_AT_A_TIME = 500
_TABLE = ("played", "won", "lost", "tied", "drawn", "no_result", "docked", "points", "net_run_rate")
_FIXTURE = ("number", "round", "stage", "name", "date", "time", "venue", "starts_at")
_BATTING = ("matches", "innings", "outs", "runs", "balls", "highest", "fours", "sixes", "average", "strike_rate")
_BOWLING = ("balls_bowled", "conceded", "wickets", "bowling_average", "economy")
_FIGURES = (*_BATTING, *_BOWLING, "catches", "awards", "stumpings")
_RUNS = ("runs", "wides", "no_balls", "byes", "leg_byes", "penalty", "total")


def as_csv(rows: Rows) -> Iterator[str]:
    yield BYTE_ORDER_MARK
    while some := "".join(map(csv_line, islice(rows, _ROWS_AT_A_TIME))):
        yield some


def table_rows(season: Season) -> Rows:
    yield "stage", "place", "team", *_TABLE
    for table in standings.tables_of(season):
        for entry, row in table.lines:
            yield table.stage, row.place, entry.name, *(getattr(row, name) for name in _TABLE)


def fixture_rows(season: Season) -> Rows:
    """It can be edited and imported as a fixture list."""
    yield *_FIXTURE, "home", "away", "home_score", "away_score", "winner", "result", "match_id"
    for one in season.fixtures.for_listing():
        home, away = (
            name if entry else "To be announced" for entry, name in zip((one.home, one.away), one.names, strict=True)
        )
        outcome = one.home_score, one.away_score, one.winner_name, one.result, vars(one)["match_pk"]
        yield *(getattr(one, name) for name in _FIXTURE), home, away, *outcome


def statistics_rows(season: Season) -> Rows:
    yield "player", "player_id", "team", *_FIGURES
    totals = season.totals.annotate(team=name_in_season("entry"))
    lines = statistics.figures(totals, "player__key", "team", "player", "player__name")
    for line in sorted(lines, key=lambda line: line.of["player__name"]):
        figures = (getattr(line, name) for name in _FIGURES)
        who = line.of["player__name"], line.of["player__key"], line.of["team"]
        yield *who, *(round(figure, 2) if isinstance(figure, float) else figure for figure in figures)


def delivery_rows(played: Iterable[Match]) -> Rows:
    """`over` and `ball` count from 1; a wide has the number of the ball that is bowled again. A play has no ball."""
    people = ("batter", "batter_id", "non_striker", "bowler", "bowler_id")
    wicket = ("dismissal", "player_out", "fielders")
    yield "match_id", "innings", "super_over", "batting_team", "over", "ball", *people, *_RUNS, *wicket, "commentary"
    for match in played:
        record = matches.record_of(match)
        for number, innings in enumerate(record.innings, 1):
            batting, fielding = record.sides[innings.side], record.sides[1 - innings.side]
            heading = match.pk, number, int(innings.super_over), batting.name
            bowled: Counter[int] = Counter()
            for entry in innings.entries:
                ball = bowled[entry.over] + 1 if entry.ball else None
                bowled[entry.over] += entry.legal
                yield *heading, entry.over + 1, ball, *_delivery(entry, batting.players, fielding.players)


def _delivery(entry: ScoreEntry, batters: dict[str, str], fielders: dict[str, str]) -> Iterator[object]:
    yield from (batters.get(entry.batter), entry.batter, batters.get(entry.non_striker))
    yield from (fielders.get(entry.bowler), entry.bowler)
    yield from (getattr(entry, name) for name in _RUNS)
    yield "; ".join(out.kind for out in entry.wickets)
    yield "; ".join(batters.get(out.player, out.player) for out in entry.wickets)
    yield "; ".join(fielders.get(id_, id_) for out in entry.wickets for id_ in out.fielders)
    yield entry.text


def finished_matches(season: Season) -> QuerySet[Match]:
    """Those that count: one that was struck out has no fixture."""
    played = season.matches.filter(status=Match.Status.FINISHED, fixture__isnull=False)
    played = played.select_related("fixture__season__league")
    return played.defer("setup", "scorecard").order_by("fixture__number", "pk")


def cricsheet_archive(season: Season) -> IO[bytes]:
    """A zip of one JSON file a match, as Cricsheet publishes them."""
    info, played = season.league.info, finished_matches(season)
    if not info.by_ball:
        raise RefusedError(f"{info.title} has no balls, so it has no Cricsheet form. Its plays are in deliveries.csv.")
    if not played.exists():
        raise RefusedError(f"No match of {season} has been played yet.")
    file = tempfile.TemporaryFile()  # noqa: SIM115  (the response closes it)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for match in played:
            archive.writestr(f"{match.pk}.json", matches.cricsheet_json(match))
    file.seek(0)
    return file


SEASON_SHEETS: dict[str, Callable[[Season], Rows]] = {
    "table": table_rows,
    "fixtures": fixture_rows,
    "statistics": statistics_rows,
    "deliveries": lambda season: delivery_rows(finished_matches(season)),
}
