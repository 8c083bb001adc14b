import re
from importlib import import_module

import pytest
from django.apps import apps
from django.template import Context, Template
from msgspec.structs import replace

from cricket_engine.charts.teams import Ground, Team
from cricket_engine.competition import Competition
from cricket_engine.packs.folders import builtin_packs, load_pack
from league.models import Entry, Match, Pack, TeamSeason
from league.services.leagues import leagues, members, next_season
from league.services.packs import charts, revisions
from league.services.play import challenges, friendlies
from league.services.seasons import simulation
from league.services.work import jobs
from league.templatetags.crests import LEAST_CONTRAST, contrast, lettering
from tests.support.fixtures import api_client, page_client, play_season
from tests.support.teams import HARBOUR, UPLANDS

OLD, NEW = "background:#112233", "background:#445566"


def crest(team):
    return Template("{% crest team %}").render(Context({"team": team}))


def test_built_in_teams_wear_their_own_colours_legibly():
    assert ">SRH<" in crest("Sunrisers Hyderabad")
    for team in (team for name in builtin_packs() for team in load_pack(name).teams):
        assert f"background:{team.colours[0]}" in crest(team.name)
        assert contrast(team.colours[0], lettering(team.colours)) >= LEAST_CONTRAST
    assert lettering(("#ffff00", "#ffffff")) == "#000000"
    assert "--hue" in crest("Harbour")


def test_a_revision_keeps_the_ground_and_colours(db, client):
    pack = Pack.objects.create(name="coast", title="Coast")
    source = Team("Harbour", HARBOUR.players, Ground("The Quay", -7, 4), "HBR", ("#112233",))
    charts.store_teams(pack, [HARBOUR])
    (chart,) = charts.store_teams(pack, [source])
    assert charts.engine_team(pack.teams.get()) == source
    assert charts.store_teams(pack, [source]) == []
    assert "Ground none → The Quay" in revisions.what_changed(chart).players[0].details
    page = client.get(chart.team.get_absolute_url()).text
    assert "The Quay: scores 7% below par; helps spin" in page
    assert ">HBR<" in page


@pytest.fixture
def club(ann):
    pack = Pack.objects.create(name="coast", title="Coast", owner=ann)
    charts.store_teams(pack, [replace(HARBOUR, short_name="HBR", colours=("#112233",)), UPLANDS])
    return pack.teams.get(name="Harbour")


def test_a_league_owns_its_crests_and_the_past_keeps_its_own(ann, club):
    teams, client = list(club.pack.teams.all()), page_client(ann)
    league = leagues.create_league(ann, "Coast", teams, Competition.of("round-robin", 2), game="stumped", format="2")
    first = play_season(league.seasons.get())
    second = next_season.start(ann, league)
    members.rename(ann, league.entries.get(team=club), "Rovers")
    charts.store_teams(club.pack, [replace(HARBOUR, short_name="HBR", colours=("#445566",))])
    assert OLD in client.get(second.get_absolute_url()).text

    route = f"/api/v1/leagues/{league.pk}/updates/"
    preview = client.get(f"/leagues/{league.pk}/updates/").text
    assert preview.index(OLD) < preview.index(NEW)
    assert api_client(ann).post(route).json()["recoloured"] == ["Rovers"]
    assert not api_client(ann).get(route).json()["differs"]
    play_season(second)
    for season, worn, other in (first, OLD, NEW), (second, NEW, OLD):
        for page in season, season.matches.first():
            text = client.get(page.get_absolute_url()).text
            assert (worn in text, other in text) == (True, False), page


def test_a_result_keeps_its_crest_when_another_team_takes_the_name(ann, club):
    teams = list(club.pack.teams.all())
    shape = Competition.of("double-round-robin", 2)
    league = leagues.create_league(ann, "Coast", teams, shape, game="stumped", format="2")
    season = league.seasons.get()
    simulation.simulate_season(ann, season, "round")
    jobs.run_all()
    for entry, name in zip(league.entries.all(), ("Rovers", "Harbour"), strict=True):
        members.rename(ann, entry, name)
    for address in f"/seasons/{season.pk}/rounds/1/", season.fixtures.first().get_absolute_url():
        assert re.search(">HBR</span>(<span>)?Harbour", page_client(ann).get(address).text), address


def test_a_friendly_shows_its_crests_at_the_table_and_in_lists(ann, club):
    setup = friendlies.friendly_setup("stumped", *(str(one.pk) for one in club.pack.teams.all()), user=ann)
    match = challenges.start_friendly(ann, setup, "steady")
    for address in f"/matches/{match.pk}/play/", "/play/":
        assert OLD in page_client(ann).get(address).text, address


def test_what_was_stored_without_crests_gets_the_same_ones(ann, club):
    teams = list(club.pack.teams.all())
    league = leagues.create_league(ann, "Coast", teams, Competition.of("round-robin", 2), game="stumped", format="2")
    play_season(league.seasons.get())
    setup = friendlies.friendly_setup("stumped", *(str(one.pk) for one in teams), user=ann)
    challenges.start_friendly(ann, setup, "steady")
    columns = {Entry: ["livery"], TeamSeason: ["livery"], Match: ["home_livery", "away_livery"]}

    def stored():
        return [list(model.objects.order_by("pk").values_list(*names)) for model, names in columns.items()]

    before = stored()
    for model, names in columns.items():
        model.objects.update(**dict.fromkeys(names, ""))
    assert stored() != before
    import_module("league.migrations.0023_liveries").fill(apps, None)
    assert stored() == before


@pytest.mark.parametrize("stored", ['"><x', "#112233;background:url(x)", "AB#11223", "\n"])
def test_only_a_true_colour_reaches_a_style(stored):
    assert "--hue" in crest(Entry(name="Harbour", livery=stored))
    assert "<x" not in crest(Entry(name="Harbour", livery=stored)).lower()
