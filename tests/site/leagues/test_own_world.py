"""Nothing outside a league changes it, and nothing changes a finished season."""

import re
from importlib import import_module

import pytest
from django.apps import apps
from msgspec.structs import replace

from cricket_engine.charts.teams import Rating
from harness.walk import routes
from league.errors import ConflictError
from league.models import Event, Job, LeaguePlayer, Pack, Season
from league.services.leagues import chart_updates, corrections, members, next_season
from league.services.market import deals, paddles, rooms
from league.services.packs import charts, revisions
from league.services.seasons import line_ups, phases, simulation
from league.services.work import jobs
from tests.support.fixtures import api_client, page_client, play_season
from tests.support.market import Table


def bat(season, entry, key):
    return next(one for one in line_ups.squad(season, entry).players if one.id == key).rating("t20").bat


def test_a_revision_waits_for_the_commissioner_and_never_reaches_a_finished_season(
    ann, bob, administrator, make_league
):
    league = make_league(3)
    entry, first = league.entries.first(), play_season(league.seasons.get())
    second, was = next_season.start(ann, league), bat(first, entry, "harbour-1")
    revisions.edit_ratings(administrator, entry.team, {"harbour-1": {"t20": (-40, 20)}})
    assert bat(second, entry, "harbour-1") == was != -40

    route = f"/api/v1/leagues/{league.pk}/updates/"
    assert api_client(bob).post(route).status_code == 403
    preview = api_client(ann).get(route).json()
    assert [one["name"] for one in preview["players"]] == ["Harbour 1"]
    assert api_client(ann).post(route, {"fingerprint": "stale"}).status_code == 409
    assert api_client(ann).post(route).json() == preview
    assert (bat(first, entry, "harbour-1"), bat(second, entry, "harbour-1")) == (was, -40)
    assert "40" not in page_client().get(f"/entries/{entry.pk}/?season=1").context["squad"][0][2].__repr__()
    assert not api_client(ann).post(route).json()["differs"]
    assert league.events.filter(kind="league.charts_accepted").count() == 1


def test_whoever_revised_a_chart_accepts_it_for_their_own_league_with_one_press(administrator, make_league):
    league = make_league(3)
    members.set_commissioner(administrator, league, administrator)
    entry, client = league.entries.first(), page_client(administrator)
    revisions.edit_ratings(administrator, entry.team, {"harbour-1": {"t20": (9, 20)}})
    (waiting,) = client.get("/packs/ipl/").context["waiting"]
    client.post(f"/leagues/{league.pk}/updates/", {"fingerprint": waiting.fingerprint})
    assert bat(league.seasons.get(), entry, "harbour-1") == 9


@pytest.mark.parametrize("order", [1, -1])
def test_rolling_back_a_bad_sheet_leaves_no_trace_in_the_league(ann, bob, administrator, make_league, order):
    table = Table(make_league(3), ann, bob)
    teams = [entry.team for entry in table.entries[:2]]
    home, away = map(charts.engine_team, teams)
    moved, star = home.players[0], {"t20": Rating(30, 0)}
    newcomer = replace(moved, id="ringer", name="Ringer", ratings=star)
    bad = (
        replace(home, players=home.players[1:]),
        replace(away, players=(*away.players, replace(moved, ratings=star), newcomer)),
    )
    charts.store_teams(teams[0].pack, bad)
    chart_updates.accept(ann, table.league)
    deals.sign(ann, table.season, LeaguePlayer.objects.get(key="ringer").number)
    assert bat(table.season, table.anns, moved.id) == bat(table.season, table.anns, "ringer") == 30

    for team in teams[::order]:
        revisions.roll_back(administrator, team, 1)
    chart_updates.accept(ann, table.league)
    assert line_ups.squad(table.season, table.anns).players == home.players
    pool = api_client().get(f"/api/v1/squads/{table.season.pk}/players/").json()["results"]
    assert sorted(one["name"] for one in pool if one["name"] in (moved.name, "Ringer")) == [moved.name]


def everything_of(season, user):
    """Each page, download and API answer that is about this season, one of its matches or a team in it."""
    fixture, entry = season.fixtures.last(), season.teams.first().entry_id
    ids = {"seasons": season.pk, "squads": season.pk, "fixtures": fixture.pk, "matches": fixture.match.pk}
    addresses = [f"/entries/{entry}/?season={season.number}"]
    for route, methods in routes():
        found = re.fullmatch(r"((?:api/v1/)?(\w+)/)\{\w+\}(.*)", route)
        if found and found[2] in ids and "get" in methods:
            rests = [found[3].replace("{sheet}", name) for name in ("table", "fixtures", "statistics", "deliveries")]
            addresses += {f"/{found[1]}{ids[found[2]]}{re.sub('{.*?}', '1', rest)}" for rest in rests}
    client = page_client(user)
    answers = {address: client.get(address) for address in addresses}
    return {address: one.getvalue().decode("latin1") for address, one in answers.items() if one.status_code == 200}


def test_a_finished_season_keeps_its_names_and_crests(ann, bob, make_league):
    table = Table(make_league(4, "knockout"), ann, bob).configure("auction", veto_hours=0)
    rooms.let_bots_finish(ann, table.season)
    jobs.run_all()
    gives, takes = table.squad(table.anns)[-1:], table.squad(table.bobs)[-1:]
    deals.accept(bob, deals.offer(ann, table.season, table.bobs.pk, gives, takes))
    season = play_season(table.season)
    before = everything_of(season, ann)

    for entry in table.entries:
        members.rename(ann, entry, f"Later {entry.pk}")
        team = charts.engine_team(entry.team)
        players = tuple(replace(one, name=f"Later {one.id}") for one in team.players)
        charts.store_teams(entry.team.pack, [replace(team, players=players, colours=("#1a7e12",))])
    chart_updates.accept(ann, table.league)
    after = everything_of(season, ann)
    assert len(after) == len(before) > 45
    changed = {
        address: re.findall(r"(?s).{0,60}(?<!Now called )(?:Later|#1a7e12)", text)[:1]
        for address, text in after.items()
    }
    assert {address: found for address, found in changed.items() if found} == {}
    assert all(after[address] == before[address] for address in after if address.endswith(".csv"))
    assert "Later" in page_client().get(next_season.start(ann, table.league).get_absolute_url()).text


def test_every_price_is_known_and_every_purse_adds_up(ann, bob, make_league):
    table = Table(make_league(3), ann, bob).configure(
        "auction", {"fewest": 11, "most": 14, "most_retained": 2}, veto_hours=0
    )
    retained = table.squad(table.anns)[:2]
    paddles.choose_retained(ann, table.season, retained)
    rooms.let_bots_finish(ann, table.season)
    jobs.run_all()
    given, taken = table.squad(table.anns)[-1], table.squad(table.bobs)[-1]
    deals.accept(bob, deals.offer(ann, table.season, table.bobs.pk, [given], [taken]))

    pool = {one["id"]: one for one in table.call(ann, "players/", "get").json()["results"]}
    assert all(one["price"] for one in pool.values() if one["team"])
    assert sorted(pool[player]["price"] for player in retained) == [1200, 1500]
    assert (pool[given]["team"], pool[given]["paid_by"], pool[given]["how"]) == (table.bobs.pk, table.anns.pk, "traded")
    for team in table.state().teams:
        assert team.purse == 12000 - sum(one["price"] for one in pool.values() if one["paid_by"] == team.entry)
    assert f"paid by {table.anns}" in page_client().get(f"/seasons/{table.season.pk}/squads/").text


def test_an_offer_is_in_the_log_of_its_two_managers_alone(ann, bob, make_league):
    table = Table(make_league(3), ann, bob)
    deals.offer(ann, table.season, table.bobs.pk, table.squad(table.anns)[-1:], table.squad(table.bobs)[-1:])
    logs = [
        api_client(user).get(f"/api/v1/leagues/{table.league.pk}/log/").json()["results"] for user in (ann, bob, None)
    ]
    assert [[line["kind"] for line in log] for log in logs] == [["deal.offered"], ["deal.offered"], []]


def test_a_season_goes_through_its_phases_and_a_correction_takes_it_back(ann, bob, make_league):
    table, seen = Table(make_league(4), ann, bob), []

    def look():
        table.season.refresh_from_db()
        seen.extend({table.season.phase} - set(seen[-1:]))

    look()
    table.configure("draft")
    look()
    rooms.let_bots_finish(ann, table.season)
    jobs.run_all()
    simulation.simulate_season(ann, table.season, "end")
    while look() or jobs.run_next():
        pass
    assert Event.objects.first().text == f"Season 1 is over, and {table.season.champion} are the champions."
    corrections.void(ann, table.season.fixtures.last())
    look()
    assert seen == ["close_season", "market", "league", "playoffs", "honours", "playoffs"]


def test_a_season_in_its_market_cannot_jump_to_its_honours(make_league):
    season = make_league(3).seasons.get()
    season.phase = Season.Phase.MARKET
    with pytest.raises(ConflictError, match="from its market to its honours"):
        phases.follow(season, begun=True, tables_done=True, finished=True, champion=None)


def test_a_fixture_waits_for_both_sides_earlier_ones(ann, make_league):
    season = make_league(6).seasons.get()
    simulation.simulate_season(ann, season, "end")
    assert Job.objects.count() == 3  # a round runs in parallel
    while job := Job.objects.filter(kind="fixture").last():
        fixture = season.fixtures.get(pk=job.subject)
        earlier = season.fixtures.filter(number__lt=fixture.number).exclude(status="finished")
        assert not any(set(one.sides) & set(fixture.sides) for one in earlier if one.sides)
        jobs.run(job)
    season.refresh_from_db()
    assert season.phase == "honours"


@pytest.mark.parametrize(("living", "team_type"), [(False, "international"), (True, "club")])
def test_an_old_league_of_women_is_no_longer_taken_for_mens_clubs(make_league, ann, living, team_type):
    league = make_league(living=living)
    Pack.objects.filter(pk=league.pack_id).update(name="t20i-women")
    import_module("league.migrations.0024_nations").mend(apps, None)
    league.refresh_from_db()
    assert (league.gender, league.team_type) == ("female", team_type)
    waiting = api_client(ann).get(f"/api/v1/leagues/{league.pk}/updates/").json()
    assert waiting["becomes"] == ("women's nations" if living else None)
    assert ("with no auction or trades" in page_client(ann).get(f"/leagues/{league.pk}/updates/").text) == living
