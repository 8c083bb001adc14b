"""Living leagues, through the site's own services and pages."""

import io
import re

import pytest

from cricket_engine.competition.careers.injuries import REST_OF_THE_SEASON
from cricket_engine.play.registry import find_game
from harness import dynasty
from league.errors import RefusedError
from league.event_kinds import PlayerInjured
from league.models import Event, Injury, League, Team
from league.services.forecasts.pairings import Pairings
from league.services.leagues import corrections, living, next_season, ready_made
from league.services.matches import matches
from league.services.packs import charts
from league.services.people import events
from league.services.seasons import line_ups, selection, simulation
from league.services.stats import standings
from league.services.transfer import league_files
from league.services.work import jobs
from league.views.leagues import history
from tests.support.fixtures import api_client, page_client

SHORT = {"game": "stumped", "format": "3", "options": {"overseas_cap": 4}}


@pytest.fixture
def pack(db):
    charts.install_built_in_packs()
    return lambda name, size: list(Team.objects.filter(pack__name=name)[:size])


@pytest.fixture
def league(pack):
    return dynasty.found(pack("ipl", 4), "round-robin", "living", **SHORT)


def story(league, years):
    seasons = [dynasty.play_a_season(league) for _ in range(years)]
    results = [list(season.fixtures.values_list("result", flat=True)) for season in seasons]
    return results, list(league.players.values_list("name", "card", "room", "last_year"))


def test_years_pass_lawfully_and_players_turn_over(league):
    seasons = [dynasty.play_a_season(league) for _ in range(4)]
    assert [fault for season in seasons for fault in dynasty.faults(season)] == []
    assert [season.year for season in seasons] == [2025, 2026, 2027, 2028]
    gone, invented = league.players.exclude(last_year=None), league.players.filter(source=None)
    assert gone.count() > 10
    assert not seasons[-1].contracts.filter(player__in=gone).exists()
    assert seasons[-1].contracts.filter(player__in=invented).exists()
    names = list(league.players.values_list("name", flat=True))
    assert len(set(names)) == len(names)
    first, last = (dict(season.players.values_list("player", "card")) for season in (seasons[0], seasons[-1]))
    assert sum(first[player] != last[player] for player in first.keys() & last.keys()) > 30

    pages, newcomer = page_client(), seasons[-1].totals.filter(player__in=invented)[0].player
    assert "An invented player" in pages.get(newcomer.get_absolute_url()).text
    stayer = league.players.get(pk=min(first.keys() & last.keys()))
    assert "rating by year" in pages.get(stayer.get_absolute_url()).text
    assert "Best newcomer" in pages.get(f"/seasons/{seasons[-1].pk}/review/").text
    assert "2028 brings" in pages.get(f"/leagues/{league.pk}/news/").text
    assert "have the home edge" in pages.get(seasons[0].fixtures.first().get_absolute_url()).text


@pytest.mark.audit
def test_one_seed_gives_the_same_years(pack):
    teams = pack("ipl", 4)
    first, second = (story(dynasty.found(teams, "round-robin", "same", **SHORT), 2) for _ in range(2))
    assert first == second
    assert first != story(dynasty.found(teams, "round-robin", "other", **SHORT), 2)


@pytest.mark.parametrize("game", ["runs-on-the-board", "cricket-the-game", "cricket-the-card-game"])
def test_the_other_games_live_too(pack, game):
    league = dynasty.found(pack("ipl", 3), "round-robin", "games", game=game)
    assert [fault for _ in range(2) for fault in dynasty.faults(dynasty.play_a_season(league))] == []


def test_a_nation_gets_its_own_newcomers_and_no_market(pack):
    league = dynasty.found(pack("t20i-women", 4), "round-robin", "nations", game="stumped", format="2")
    *_, last = (dynasty.play_a_season(league) for _ in range(3))
    squads = [line_ups.squad(last, team.entry) for team in last.teams.all()]
    assert last.contracts.filter(player__source=None).exists()
    assert [len({player.country for player in squad.players}) for squad in squads] == [1] * 4
    assert not last.ledger.exists()


def test_the_injured_are_not_picked_and_a_side_is_never_stuck(league):
    season = league.seasons.get()
    simulation.simulate_season(league.commissioner, season, "round")
    jobs.run_all()
    first = season.fixtures.first()
    hurt = list(season.contracts.filter(entry=first.home).select_related("player"))[5:]
    Injury.objects.bulk_create(
        Injury(season=season, fixture=first, player=one.player, what="a cold", until_round=REST_OF_THE_SEASON)
        for one in hurt
    )
    keys = {one.player.key for one in hurt}
    assert keys <= selection.long_absent(season)
    assert Pairings(season)._teams[first.home_id].players[-1].name.startswith("Replacement")
    assert "with a cold" in page_client().get(first.home.get_absolute_url()).text
    assert list(dynasty.faults(dynasty.play_a_season(league))) == []
    later = [matches.record_of(match) for match in season.matches.filter(fixture__round__gt=1)]
    assert not keys & {key for record in later for side in record.sides for key in side.players}


def test_a_voided_match_takes_its_injuries_and_news_with_it(pack):
    league = dynasty.found(pack("ipl", 6), "double-round-robin", "void", game="stumped", format="t20")
    season = league.seasons.get()
    while not season.injuries.exists():
        simulation.simulate_season(league.commissioner, season, "round")
        jobs.run_all()
    fixture = season.injuries.first().fixture
    assert Event.objects.filter(fixture=fixture, kind="player.injured").exists()
    corrections.void(league.commissioner, fixture, reason="Bad light")
    assert not fixture.injuries.exists()
    assert not Event.objects.filter(fixture=fixture, kind="player.injured").exists()


def test_the_news_leaves_out_knocks(league):
    for rounds in 1, 2, 3, None:
        events.record(None, league, PlayerInjured("A", "B", "a cold", rounds))
    assert [one.data["rounds"] for one in events.news_of(league.commissioner, league)] == [None, 3]


def test_the_hall_of_fame_is_paged_with_the_latest_to_retire_first(league):
    dynasty.play_a_season(league)
    played = list(league.players.filter(careers__matches__gt=0)[: history.FAMOUS_A_PAGE + 1])
    for year, player in enumerate(played, 2000):
        league.players.filter(pk=player.pk).update(famous=True, last_year=year)
    pages = [page_client().get(f"/leagues/{league.pk}/records/?page={page}").text for page in (1, 2)]
    assert [re.findall(r"until (\d+)", page) for page in pages] == [list(map(str, range(2020, 2000, -1))), ["2000"]]


def test_a_fixture_waits_for_its_sides_earlier_ones(league):
    with pytest.raises(RefusedError, match="comes first"):
        simulation.simulate_fixture(league.commissioner, league.seasons.get().fixtures.filter(round=2).first())


def test_divisions_promote_and_relegate(pack):
    league = dynasty.found(pack("ipl", 8), "divisions", "up", **SHORT)
    upper, lower = (
        [row.team for row in rows] for rows in standings.progress_of(dynasty.play_a_season(league)).tables.values()
    )
    now = next(iter(standings.plan_of(next_season.start(league.commissioner, league)).tables.values()))
    moving = league.competition["qualifiers"]
    assert set(now) == {*upper[:-moving], *lower[:moving]}


def test_teams_join_and_leave_between_seasons(league, pack):
    first, leaver, joiner = dynasty.play_a_season(league), league.entries.first(), pack("ipl", 5)[-1]
    sent = {"leaving": [leaver.pk], "joining": [joiner.pk]}
    assert page_client(league.commissioner).post(f"/leagues/{league.pk}/teams/", sent).status_code == 302
    second = dynasty.play_a_season(league)
    assert list(dynasty.faults(second)) == []
    assert {team.name for team in second.teams.all()} ^ {team.name for team in first.teams.all()} == {
        leaver.name,
        joiner.name,
    }
    for address in ("", "records/", "kit/", "people/"):
        assert page_client().get(f"/leagues/{league.pk}/{address}").status_code == 200
    for address in ("", "record/"):
        assert page_client().get(f"{leaver.get_absolute_url()}{address}").status_code == 200


def test_founding_starts_from_the_ipl_with_its_real_rules(pack, ann):
    teams = pack("ipl", 10)
    context = page_client(ann).get("/leagues/new/").context
    shown = {field.name: field.value() for form in ("form", "shape", "settings") for field in context[form]}
    sent = {name: value for name, value in shown.items() if value is not None}
    page_client(ann).post("/leagues/new/", sent | {"name": "Ours", "own_team": teams[2].pk})
    league = League.objects.get(name="Ours")
    assert (league.living, league.options) == (True, {"overseas_cap": 4, "impact_player": True})
    assert league.seasons.get().fixtures.count() == 74
    assert league.entries.get(manager=ann).team == teams[2]


def test_the_api_gives_years_births_and_grounds(league):
    season, api = dynasty.play_a_season(league), api_client()
    assert api.get(f"/api/v1/seasons/{season.pk}/").json()["year"] == 2025
    born = {one["id"]: one["born"] for one in api.get(f"/api/v1/seasons/{season.pk}/players/").json()["results"]}
    assert born.items() <= dict(league.players.values_list("key", "born")).items()
    fixture = season.fixtures.first()
    info = api.get(f"/api/v1/matches/{fixture.match.pk}/cricsheet/").json()["info"]
    assert info["venue"] == season.teams.get(entry=fixture.home).ground["name"]


@pytest.mark.parametrize("kind", ready_made.READY_MADE, ids=lambda kind: kind.key)
def test_every_ready_made_kind_can_be_founded(pack, kind):
    rules = {"game": "stumped", "format": kind.format, "options": kind.options(find_game("stumped").info)}
    assert dynasty.found(kind.teams(), kind.competition, "ready", **rules).seasons.get().fixtures.count() > 10


def test_a_league_file_carries_the_world_and_the_league_lives_on(league, ann):
    def world(of):
        players = of.players.order_by("number").values_list("number", "card", "born", "scouted", "last_year")
        seasons = [(one.year, [*one.teams.values_list("ground")], one.injuries.count()) for one in of.seasons.all()]
        return list(players), seasons, [sum(one.ledger.values_list("amount", flat=True)) for one in of.seasons.all()]

    story(league, 2)
    league_files.export_league(League.objects.get(), file := io.BytesIO())
    copy = League.objects.get(pk=league_files.import_league(ann, io.BytesIO(file.getvalue()), "league.zip").pk)
    assert world(copy) == world(league)
    assert list(dynasty.faults(dynasty.play_a_season(copy))) == []


@pytest.mark.parametrize(
    ("career", "best", "season", "enters"),
    [(550, 550, 100, True), (549, 549, 100, False), (899, 1200, 100, False), (900, 1200, 100, True), (0, 0, 0, False)],
)
def test_the_hall_of_fame_takes_the_years_best_and_the_truly_great(career, best, season, enters):
    assert living.enters_the_hall(career, best, season) is enters
