"""Count the matches that are already stored. The SQL is as it stood at this migration, and must stay so."""

from django.db import migrations

SIDES = """(
    SELECT played.id AS match_id, fixture.winner_id, seat.side = 0 AS at_home, season.league_id,
        CASE seat.side WHEN 0 THEN fixture.home_id ELSE fixture.away_id END AS entry_id,
        CASE seat.side WHEN 0 THEN fixture.away_id ELSE fixture.home_id END AS opponent_id,
        CASE WHEN opening.side IS NULL THEN '' WHEN opening.side = seat.side THEN 'first' ELSE 'second' END AS went_in
    FROM league_fixture fixture
    JOIN league_season season ON season.id = fixture.season_id
    CROSS JOIN (SELECT 0 AS side UNION ALL SELECT 1) seat
    LEFT JOIN league_match played ON played.fixture_id = fixture.id
    LEFT JOIN league_innings opening ON opening.match_id = played.id AND opening.number = 1
    WHERE fixture.outcome IS NOT NULL
) sides"""
PLACE_LINES = f"""
    UPDATE league_playerline SET (league_id, opponent_id, at_home, went_in) = (
        SELECT league_id, opponent_id, at_home, went_in FROM {SIDES}
        WHERE sides.match_id = league_playerline.match_id AND sides.entry_id = league_playerline.entry_id
    )"""
COUNT_PLAYERS = """
    INSERT INTO {table} (
        {keys}, matches, innings, outs, fifties, hundreds, five_fors, awards, best_batting, best_bowling,
        runs, balls, fours, sixes, balls_bowled, conceded, wickets, catches
    )
    SELECT {keys}, COUNT(*) FILTER (WHERE turn = 0), COUNT(*) FILTER (WHERE batted), COUNT(*) FILTER (WHERE "out"),
        COUNT(*) FILTER (WHERE runs BETWEEN 50 AND 99), COUNT(*) FILTER (WHERE runs >= 100),
        COUNT(*) FILTER (WHERE wickets >= 5), COUNT(*) FILTER (WHERE award),
        MAX(runs * 2 + CASE WHEN batted AND NOT "out" THEN 1 ELSE 0 END),
        MAX(CASE WHEN wickets > 0 THEN wickets * 10000 + 9999 - conceded ELSE 0 END),
        SUM(runs), SUM(balls), SUM(fours), SUM(sixes), SUM(balls_bowled), SUM(conceded), SUM(wickets), SUM(catches)
    FROM league_playerline GROUP BY {keys}"""
COUNT_TEAMS = f"""
    INSERT INTO league_teamtotal (entry_id, opponent_id, at_home, went_in, played, won, lost)
    SELECT entry_id, opponent_id, at_home, went_in, COUNT(*),
        COUNT(*) FILTER (WHERE winner_id = entry_id), COUNT(*) FILTER (WHERE winner_id = opponent_id)
    FROM {SIDES} GROUP BY entry_id, opponent_id, at_home, went_in"""
KEYS = {
    "league_seasontotal": "season_id, entry_id, player_id",
    "league_careertotal": "league_id, player_id, entry_id",
    "league_splittotal": "player_id, league_id, opponent_id, at_home, went_in",
}


def place_innings(apps, schema_editor):
    for league in apps.get_model("league", "League").objects.all():
        played = apps.get_model("league", "Innings").objects.filter(match__fixture__season__league=league)
        played.exclude(terms__has_key="super_over").update(league=league)


class Migration(migrations.Migration):
    dependencies = [("league", "0002_totals")]

    operations = [
        migrations.RunPython(place_innings, migrations.RunPython.noop),
        migrations.RunSQL(
            [PLACE_LINES, *(COUNT_PLAYERS.format(table=table, keys=keys) for table, keys in KEYS.items()), COUNT_TEAMS],
            [f"DELETE FROM {table}" for table in (*KEYS, "league_teamtotal")],
        ),
    ]
