"""Voiding a match, entering a result over it, and bringing it back."""

import io
import zipfile

import pytest

from league.models import Fixture
from league.services.leagues import corrections, next_season
from league.services.stats import standings
from tests.support.fixtures import api_client, page_client, play_season
from tests.support.leagues import NO_RAIN, error_of


@pytest.fixture
def season(make_league):
    return play_season(make_league(3, competition={"playoffs": "none"}, options=NO_RAIN).seasons.get())


def everything_counted(season):
    api = api_client()
    routes = f"seasons/{season.pk}/table/", f"seasons/{season.pk}/players/", f"leagues/{season.league_id}/records/"
    return [api.get(f"/api/v1/{route}").json() for route in routes]


def test_a_voided_match_leaves_the_seasons_files_and_is_linked_from_its_fixture(ann, season):
    fixture, browser = season.fixtures.first(), page_client()
    voided = fixture.match.pk
    corrections.void(ann, fixture)
    rows = b"".join(browser.get(f"/seasons/{season.pk}/deliveries.csv").streaming_content).decode().splitlines()
    assert len(rows) > 20
    assert not [row for row in rows if row.startswith(f"{voided},")]
    archive = zipfile.ZipFile(
        io.BytesIO(b"".join(browser.get(f"/seasons/{season.pk}/cricsheet.zip").streaming_content))
    )
    assert (len(archive.namelist()), f"{voided}.json" in archive.namelist()) == (2, False)
    for page in f"/fixtures/{fixture.pk}/", f"/seasons/{season.pk}/fixtures/":
        assert f'href="/matches/{voided}/centre/"' in browser.get(page).text


def test_a_result_by_hand_warns_logs_both_scores_and_can_be_taken_back(ann, season):
    fixture, api, before = season.fixtures.first(), api_client(ann), everything_counted(season)
    assert "will leave the players' records" in page_client(ann).get(f"/fixtures/{fixture.pk}/").text
    entered = {"result": "home", "home_score": "30/1 (1.4)", "away_score": {"runs": 29, "wickets": 2, "overs": "2"}}
    settled = api.post(f"/api/v1/fixtures/{fixture.pk}/result/", entered).json()
    assert (settled["home_score"], settled["away_score"]) == ("30/1 (1.4)", "29/2 (2.0)")
    line = season.league.events.first().text
    assert all(score in line for score in ("30/1 (1.4)", fixture.home_score, fixture.away_score))
    assert everything_counted(season) != before

    restore = f"/api/v1/fixtures/{fixture.pk}/restore/", {"match": settled["struck_out"][0]}
    assert api.post(*restore).json()["result"] == fixture.result
    assert everything_counted(season) == before
    assert "is not one that was played for" in error_of(api.post(*restore))


@pytest.mark.parametrize("score", [{"runs": 150, "wickets": 0, "balls": 0}, {"runs": 124, "wickets": 1, "balls": 6}])
def test_an_impossible_score_is_refused(ann, season, score):
    entered = {"result": "home", "home_score": score, "away_score": "3/1 (2)"}
    reply = api_client(ann).post(f"/api/v1/fixtures/{season.fixtures.first().pk}/result/", entered)
    assert "Check the overs" in error_of(reply)


def test_a_test_is_entered_by_its_innings(ann, make_league):
    fixture = make_league(2, "series", format="test").seasons.get().fixtures.first()
    form = {"result-result": "home", "result-home_score": "310 & 204/6d", "result-away_score": "250 and 180"}
    assert page_client(ann).post(f"/fixtures/{fixture.pk}/correct/result/", form).status_code == 302
    fixture.refresh_from_db()
    assert (fixture.home_score, fixture.away_score) == ("310 & 204/6d", "250 & 180")


def test_both_sides_can_forfeit_and_each_loses(ann, make_league):
    season = make_league(3).seasons.get()
    fixture = season.fixtures.first()
    assert api_client(ann).post(f"/api/v1/fixtures/{fixture.pk}/forfeit/", {"by": "both"}).status_code == 200
    rows = [row for team, row in standings.tables_of(season)[0].lines if team.entry in fixture.sides]
    assert [(row.played, row.lost, row.points) for row in rows] == [(1, 1, 0)] * 2
    assert [split.lost for split in fixture.home.splits.all()] == [1]


def test_a_closed_season_offers_no_corrections(ann, season):
    page = f"/fixtures/{season.fixtures.first().pk}/"
    assert "Corrections" in page_client(ann).get(page).text
    next_season.start(ann, season.league)
    assert "Corrections" not in page_client(ann).get(page).text


def test_a_tied_final_says_why_the_champions_won(ann, make_league):
    season = play_season(make_league(4, competition={"playoffs": "final"}).seasons.get())
    corrections.enter_result(ann, Fixture.objects.get(name="Final"), "tie")
    assert "higher placed side takes the title" in page_client().get(season.get_absolute_url()).text


def test_a_page_that_shows_an_older_result_strikes_out_nothing(ann, season):
    def seen():
        return {"seen": browser.get(fixture.get_absolute_url()).context["seen"]}

    fixture, browser = season.fixtures.first(), page_client(ann)
    route, played, stale = f"/fixtures/{fixture.pk}/", fixture.match.pk, seen()
    corrections.enter_result(ann, fixture, "tie")
    for action in "correct/void/", "restore/":
        assert (
            "has changed since you opened" in browser.post(route + action, stale | {"match": played}, follow=True).text
        )
    assert Fixture.objects.get(pk=fixture.pk).result == "Match tied"
    browser.post(f"{route}correct/void/", seen())
    assert Fixture.objects.get(pk=fixture.pk).is_open
