"""Keeping the running totals equal to the sum of players' lines and finished fixtures.

One statement for each table both adds a match and counts a whole league afresh. Hold the season while calling these.
"""

from collections.abc import Collection, Sequence
from functools import cache
from itertools import islice

from django.db import connection, transaction
from django.db.models import Model, QuerySet

from league.models import CareerTotal, Fixture, Innings, League, Match, SeasonTotal, SplitTotal, TeamTotal
from league.models.totals import BATTING_BASE, BOWLING_BASE
from league.services.work import plain_sql

MODELS = (SeasonTotal, CareerTotal, SplitTotal, TeamTotal)
_FIXTURES_AT_A_TIME = 50

_OF_LINES = {
    "matches": "COUNT(*) FILTER (WHERE turn = 0)",
    "innings": "COUNT(*) FILTER (WHERE batted)",
    "outs": 'COUNT(*) FILTER (WHERE "out")',
    "fifties": "COUNT(*) FILTER (WHERE runs BETWEEN 50 AND 99)",
    "hundreds": "COUNT(*) FILTER (WHERE runs >= 100)",
    "five_fors": "COUNT(*) FILTER (WHERE wickets >= 5)",
    "awards": "COUNT(*) FILTER (WHERE award)",
    "best_batting": f'MAX(runs * {BATTING_BASE} + CASE WHEN batted AND NOT "out" THEN 1 ELSE 0 END)',
    "best_bowling": f"MAX(CASE WHEN wickets > 0 THEN (wickets + 1) * {BOWLING_BASE} - 1 - conceded ELSE 0 END)",
} | {
    name: f"SUM({name})"
    for name in ("runs", "balls", "fours", "sixes", "balls_bowled", "conceded", "wickets", "catches", "stumpings")
}
_OF_SIDES = {
    "played": "COUNT(*)",
    "won": "COUNT(*) FILTER (WHERE winner_id = entry_id)",
    "lost": "COUNT(*) FILTER (WHERE winner_id = opponent_id OR (winner_id IS NULL AND forfeited))",
}
# Each finished fixture twice, as each of its sides saw it.
_SIDES = """(
    SELECT fixture.id AS fixture_id, fixture.season_id, fixture.winner_id, seat.side = 0 AS at_home,
        CASE seat.side WHEN 0 THEN fixture.home_id ELSE fixture.away_id END AS entry_id,
        CASE seat.side WHEN 0 THEN fixture.away_id ELSE fixture.home_id END AS opponent_id,
        played.id AS match_id, CAST(fixture.outcome AS TEXT) LIKE '%%"forfeit"%%' AS forfeited,
        CASE WHEN opening.side IS NULL THEN '' WHEN opening.side = seat.side THEN 'first' ELSE 'second' END AS went_in
    FROM league_fixture fixture
    CROSS JOIN (SELECT 0 AS side UNION ALL SELECT 1) seat
    LEFT JOIN league_match played ON played.fixture_id = fixture.id
    LEFT JOIN league_innings opening ON opening.match_id = played.id AND opening.number = 1
    WHERE fixture.outcome IS NOT NULL
) sides"""
_IN_LEAGUE = "season_id IN (SELECT id FROM league_season WHERE league_id = %s)"


def add_lines(match: Match) -> None:
    _add_lines("match_id = %s", [match.pk])


def add_result(fixture: Fixture) -> None:
    _add(TeamTotal, "fixture_id = %s", [fixture.pk])


def recount(league: League, players: Collection[int]) -> None:
    """After a result has been struck out, with these players' lines. A best performance cannot be subtracted."""
    if players:
        SeasonTotal.objects.filter(season__in=league.seasons.all(), player__in=players).delete()
        for model in (CareerTotal, SplitTotal):
            model.objects.filter(league=league, player__in=players).delete()
        _add_lines(f"league_id = %s AND player_id IN ({', '.join(['%s'] * len(players))})", [league.pk, *players])
    TeamTotal.objects.filter(entry__in=league.entries.all()).delete()
    _add(TeamTotal, _IN_LEAGUE, [league.pk])


def count_arrival(league: League) -> None:
    """Count a league that has come from a file, which holds no totals and may not say where its lines count.

    A few fixtures at a time, each lot in a transaction of its own unless the caller has one.
    """
    settled = Fixture.objects.filter(season__league=league, outcome__isnull=False).values_list("pk", flat=True)
    remaining = iter(list(settled))
    while some := list(islice(remaining, _FIXTURES_AT_A_TIME)):
        listed = ", ".join(["%s"] * len(some))
        with transaction.atomic():
            _place_lines(league, Match.objects.filter(fixture__in=some))
            _add_lines(f"match_id IN (SELECT id FROM league_match WHERE fixture_id IN ({listed}))", some)
            _add(TeamTotal, f"fixture_id IN ({listed})", some)


def count_again(league: League, match: Match) -> None:
    """A match that was struck out has become its fixture's result once more."""
    _place_lines(league, Match.objects.filter(pk=match.pk))
    add_lines(match)


def _place_lines(league: League, played: QuerySet[Match]) -> None:
    Innings.objects.filter(match__in=played, league=None).exclude(terms__has_key="super_over").update(league=league)
    ids, values = played.values("pk").query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(
            "UPDATE league_playerline SET league_id = %s, (opponent_id, at_home, went_in) = ("
            f"SELECT opponent_id, at_home, went_in FROM {_SIDES} "
            "WHERE sides.match_id = league_playerline.match_id AND sides.entry_id = league_playerline.entry_id"
            f") WHERE league_id IS NULL AND match_id IN ({ids})",
            [league.pk, *values],
        )


def _add_lines(where: str, values: Sequence[int]) -> None:
    for model in (SeasonTotal, CareerTotal, SplitTotal):
        _add(model, where, values)


def _add(model: type[Model], where: str, values: Sequence[int]) -> None:
    plain_sql.execute(_statement(model).format(where=where), values)


@cache
def _statement(model: type[Model]) -> str:
    source, sums = (_SIDES, _OF_SIDES) if model is TeamTotal else ("league_playerline", _OF_LINES)
    keys = ", ".join(field.attname for field in model._meta.pk_fields)
    merged = (
        f"{name} = CASE WHEN excluded.{name} > total.{name} THEN excluded.{name} ELSE total.{name} END"
        if how.startswith("MAX")
        else f"{name} = total.{name} + excluded.{name}"
        for name, how in sums.items()
    )
    return (
        f"INSERT INTO {model._meta.db_table} AS total ({keys}, {', '.join(sums)}) "
        f"SELECT {keys}, {', '.join(sums.values())} FROM {source} WHERE {{where}} GROUP BY {keys} "
        f"ON CONFLICT ({keys}) DO UPDATE SET {', '.join(merged)}"
    )
