import pytest
from django.utils import timezone

from cricket_engine.play.registry import all_games
from league.models import Elo, Fixture
from league.services.seasons import simulation
from league.services.work import jobs
from tests.support.fixtures import api_client, play_season
from tests.support.leagues import error_of, let_time_pass


def results(api, route):
    return api.get(f"/api/v1/{route}").json()["results"]


def test_one_id_joins_the_market_the_figures_the_fixtures_and_the_scorecards(league, bob):
    season, api = play_season(league.seasons.get()), api_client(bob)
    entry = api.get("/api/v1/me/").json()["teams"][0]["entry"]
    squad = {(one["id"], one["number"]) for one in results(api, f"leagues/{league.pk}/players/?team={entry}")}
    assert squad == {
        (one["key"], one["id"]) for one in results(api, f"squads/{season.pk}/players/") if one["team"] == entry
    }
    figures = {
        (one["id"], one["number"]) for one in results(api, f"seasons/{season.pk}/players/") if entry in one["entries"]
    }
    assert (figures <= squad, len(figures) >= 11) == (True, True)
    (fixture,) = results(api, f"seasons/{season.pk}/fixtures/?team={entry}&round=2&status=finished")
    assert entry in (fixture["home_entry"], fixture["away_entry"])
    assert {one["batter"]["id"] for one in results(api, f"matches/{fixture['match']}/deliveries/")} & dict(squad).keys()
    assert results(api, "seasons/")[0]["champion_entry"] == season.champion_id


def test_an_unknown_filter_is_refused_and_a_poll_that_finds_no_change_gets_304(league, ann):
    season, api = league.seasons.get(), api_client(ann)
    for route in (
        "matches/",
        "leagues/",
        f"leagues/{league.pk}/events/",
        *(f"seasons/{season.pk}/{one}/" for one in ("fixtures", "table", "players")),
    ):
        assert "stauts: This list has no such filter" in error_of(api.get(f"/api/v1/{route}?stauts=live"))
        assert api.get(f"/api/v1/{route}?format=json").status_code == 200
        assert api.get(f"/api/v1/{route}?format=t20").status_code == 400
        assert api.get(f"/api/v1/{route}", HTTP_IF_NONE_MATCH=api.get(f"/api/v1/{route}")["ETag"]).status_code == 304
    assert "not a valid choice" in error_of(api.get(f"/api/v1/seasons/{season.pk}/fixtures/?status=over"))
    before = api.get(f"/api/v1/seasons/{season.pk}/")["ETag"]
    play_season(season)
    assert api.get(f"/api/v1/seasons/{season.pk}/", HTTP_IF_NONE_MATCH=before).status_code == 200


def test_ratings(ann, bob):
    Elo.objects.bulk_create(
        Elo(user=user, game="stumped", rating=rating, played=1) for user, rating in ((ann, 1490), (bob, 1510))
    )
    assert [one["username"] for one in results(api_client(), "ratings/?game=stumped")] == ["bob", "ann"]
    assert api_client().get("/api/v1/people/ann/").json()["ratings"] == [
        {"game": "stumped", "rating": 1490, "played": 1}
    ]


@pytest.mark.parametrize("game", all_games())
def test_each_delivery_says_how_it_was_played_and_the_replay_ends_at_the_result(make_league, ann, game):
    league = make_league(2, game=game, format="t10" if "t10" in all_games()[game].info.formats else "t20")
    simulation.simulate_fixture(ann, Fixture.objects.first())
    jobs.run_all()
    match, api = league.seasons.get().matches.get(), api_client()
    balls = results(api, f"matches/{match.pk}/deliveries/?page_size=1000")
    assert all(one["cards"] is not None for one in balls)
    assert any(one["cards"] for one in balls)
    assert all(bool(one["field"]) == match.info.by_ball for one in balls)
    last_page = api.get(f"/api/v1/matches/{match.pk}/replay/?page=last").json()["results"]
    assert last_page[-1]["scores"] == [match.home_score, match.away_score]


def test_a_broadcast_gives_away_no_later_ball_by_any_of_these_routes(league, ann, bob):
    fixture, api = Fixture.objects.filter(away__manager=bob).first() or Fixture.objects.first(), api_client(ann)
    Fixture.objects.filter(pk=fixture.pk).update(starts_at=timezone.now(), broadcast_seconds=100)
    let_time_pass(seconds=250)
    balls = results(api, f"matches/{fixture.match.pk}/deliveries/")
    assert [(len(one["cards"]), bool(one["intent"])) for one in balls] == [(5, True)] * 2
    assert "only once it is over" in error_of(api.get(f"/api/v1/matches/{fixture.match.pk}/replay/"))
    assert "match.finished" not in api.get(f"/api/v1/leagues/{league.pk}/events/").text
    assert (
        api.get(f"/api/v1/seasons/{fixture.season_id}/rounds/{fixture.round}/").status_code,
        bob.notices.count(),
    ) == (404, 0)


def test_a_match_in_play_says_how_each_ball_so_far_was_played(ann, teams):
    api = api_client(ann)
    match = f"matches/{api.post('/api/v1/matches/', {'game': 'runs-on-the-board'}).json()['id']}/"
    api.post(f"/api/v1/{match}auto-play/", {"until": "over"})
    balls = results(api_client(), f"{match}deliveries/")
    assert {(len(one["cards"]), len(one["field"])) for one in balls} == {(2, 10)}


def test_a_teams_squad(teams):
    squad = api_client().get(f"/api/v1/teams/{teams[0].pk}/squad/").json()
    assert (squad["name"], squad["players"][0]["name"]) == ("Harbour", "Harbour 1")
