"""Records what this version stores, for later versions to open: python -m tests.releases.record FOLDER_NAME"""

import json
import lzma
import os
import sys
import tempfile
from pathlib import Path

import django
from msgspec.structs import replace


def fill_site():
    """Returns the league that is in mid-season, and what the test will need."""
    from cricket_engine.charts.pack import Pack
    from cricket_engine.competition import Competition
    from cricket_engine.play.orders import Orders
    from cricket_engine.play.registry import all_games
    from league.models import Match, User
    from league.services.careers import careers
    from league.services.forecasts import season_odds, win_probability
    from league.services.leagues import leagues, members
    from league.services.market import rooms, settings
    from league.services.matches import matches
    from league.services.packs import charts, editing
    from league.services.past import daily
    from league.services.people import accounts
    from league.services.play import challenges, friendlies, table_actions
    from league.services.seasons import orders, simulation
    from league.services.talk import messages
    from league.services.telling import feed
    from league.services.work import jobs
    from tests.support.teams import make_team

    owner = User.objects.create_user("owner")
    harbour = replace(make_team("Harbour"), short_name="HBR", colours=("#112233", "#ffffff"))
    pack = Pack("coast", "Coast", (harbour, make_team("Marsh"), make_team("Weir")))
    teams = list(charts.store_pack(pack).teams.all())
    shape = Competition.of("round-robin", len(teams))
    running, auctioning = (
        leagues.create_league(owner, name, teams, shape, game="stumped", format="2") for name in "AB"
    )
    members.set_manager(owner, running.entries.first(), owner)
    orders.give(owner, running.entries.first(), None, Orders(captain="harbour-3", tactic="attacking"))
    simulation.simulate_season(owner, running.seasons.get(), "round")
    jobs.run_all()
    season_odds.odds_of(running.seasons.get())
    win_probability.model_for(matches.setup_of(Match.objects.get()))
    jobs.run_all()
    settings.configure(owner, auctioning.seasons.get(), method="auction", rules={"fewest": 11, "most": 14})
    rooms.start(owner, auctioning.seasons.get())
    rooms.pause(owner, auctioning.seasons.get())

    for game in all_games():
        match = challenges.start_friendly(owner, friendlies.friendly_setup(game, "1", "2"), "steady")
        while (engine := matches.engine_match(match)).state.crease.over < 2:
            table_actions.make_move(owner, match, engine.seq, engine.bot_move())
    career = careers.start(owner, teams[0], competition="round-robin")
    for until in ("season", "next"):
        careers.play_on(career, until)
        jobs.run_all()
    editing.invent(owner, 2)
    daily.begin(owner)
    messages.post(owner, running, "No late orders.", "rule")
    running.webhooks.create(owner=owner, url="https://chat.invalid/", style="slack", stopped="It is only a record.")
    for league in running, auctioning, career.league:
        feed.catch_up(league.pk)
    scorecards = {match.pk: json.loads(matches.scorecard_json(match)) for match in Match.objects.all()}
    return running, {"token": accounts.issue_token(owner, "tests"), "scorecards": scorecards, "careers": [career.pk]}


def main(name):
    folder = Path(__file__).parent / name
    folder.mkdir()
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(LONGROOM_DATA=data, DATABASE_URL="", REDIS_URL="", DJANGO_SETTINGS_MODULE="longroom.settings")
        django.setup()
        from django.core.management import call_command
        from django.db import connection

        call_command("migrate", verbosity=0)
        league, expected = fill_site()
        call_command("export_league", league.pk, folder / "league.zip")
        call_command("backup", folder / "backup.zip")
        connection.cursor().execute("VACUUM INTO %s", [f"{data}/copy"])
        (folder / "site.sqlite3.xz").write_bytes(lzma.compress(Path(data, "copy").read_bytes()))
    (folder / "expected.json").write_text(json.dumps(expected) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
