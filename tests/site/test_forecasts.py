import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from cricket_engine import forecast as engine
from cricket_engine.competition import Competition
from cricket_engine.forecast import built_in
from cricket_engine.play.registry import all_games
from league.models import Forecaster, Job, Match
from league.services.forecasts import win_probability
from league.services.leagues import leagues, ready_made
from league.services.packs import charts
from league.services.play import friendlies
from league.services.seasons import line_ups
from league.services.transfer import league_files
from league.services.work import jobs
from tests.support.fixtures import api_client, page_client, play_season
from tests.support.leagues import NO_RAIN, let_time_pass
from tests.support.matches import Player


@pytest.fixture(autouse=True)
def quick_forecasts(settings):
    settings.FORECASTS, settings.FORECAST_MATCHES = True, 20


def forecast_of(match_id):
    return api_client().get(f"/api/v1/matches/{match_id}/forecast/").json()


def friendly(user, overs=2):
    player = Player(user)
    player.start("stumped", format=str(overs), options=NO_RAIN)
    return player


def learning():
    return Job.objects.filter(kind=win_probability.KIND)


@pytest.mark.parametrize("kind", ["forecast", "season-odds"])
def test_an_upload_does_not_wait_for_long_work_that_has_begun(make_league, ann, teams, monkeypatch, kind):
    if kind == "forecast":
        friendly(ann)
        forecast_of(Match.objects.get().pk)
    else:
        api_client().get(f"/api/v1/seasons/{make_league().seasons.get().pk}/odds/")
    begun, seen = Job.objects.get(kind=kind), []
    upload = jobs.Kind(lambda _: seen.append(Job.objects.get(kind=kind).status), lane=jobs.Lane.LONG, urgent=True)
    monkeypatch.setattr(league_files, "LEAGUE_JOB", upload)
    jobs.enqueue("league", [1])
    jobs.run(begun)
    assert (seen, Job.objects.filter(kind__in=[kind, "league"]).count()) == (["running"], 0)


def test_a_game_that_comes_with_no_model_is_played_while_one_is_learned(ann, teams, monkeypatch, tmp_path):
    monkeypatch.setattr(built_in, "FOLDER", tmp_path)
    monkeypatch.setattr(built_in, "_of_game", built_in._of_game.__wrapped__)
    friendly(ann)
    match = Match.objects.get()
    assert page_client(ann).get(reverse("play", args=[match.pk])).status_code == 200
    assert forecast_of(match.pk)["status"] == "none"
    jobs.run_all()
    assert forecast_of(match.pk)["status"] == "ready"


def test_nothing_that_the_site_starts_by_default_has_to_be_learned(ann):
    charts.install_built_in_packs()
    for key, game in all_games().items():
        setups = [friendlies.friendly_setup(key, format=format_) for format_ in game.info.formats]
        for kind in ready_made.for_game(game.info).values():
            teams = kind.teams()[:2]
            rules = {"game": key, "format": kind.format, "options": kind.options(game.info)}
            league = leagues.create_league(None, kind.label, teams, Competition.of("series", 2), **rules)
            setups.append(line_ups.league_setup(league, *map(charts.engine_team, teams)))
        for setup in setups:
            model, provisional = win_probability.model_for(setup)
            assert (model is not None, provisional) == (True, False), (key, setup.format, setup.options)
    assert not Forecaster.objects.exists()


def test_other_rules_have_the_nearest_model_until_their_own_is_learned(make_league):
    play_season(make_league(2, "series", options=NO_RAIN, competition={"meetings": 2}).seasons.get())
    assert not Forecaster.objects.exists()
    match, other = Match.objects.all()
    page = f"/matches/{match.pk}/centre/"
    assert "still being learned" in page_client().get(page).text
    at_first = forecast_of(match.pk)
    assert (at_first["status"], at_first["provisional"], forecast_of(other.pk)["provisional"]) == ("ready", True, True)
    assert list(jobs.waiting_work(jobs.Lane.LONG).filter(kind=win_probability.KIND)) == [learning().get()]

    jobs.run_all()
    told, text = forecast_of(match.pk), page_client().get(page).text
    assert (told["provisional"], forecast_of(other.pk)["provisional"]) == (False, False)
    assert told["points"] != at_first["points"]
    deliveries = api_client().get(f"/api/v1/matches/{match.pk}/deliveries/").json()["count"]
    assert len(told["points"]) == len(at_first["points"]) == 1 + deliveries
    assert told["points"][-1][("home", "away")[match.winner]] == 1
    assert told["turning_points"]
    assert all(turn["text"][1:] in text for turn in told["turning_points"])
    assert "The match turned on" in text or "The result drew nearer" in text
    assert "still being learned" not in text


def test_a_real_match_of_a_built_in_season_is_forecast(db):
    text = page_client().get(reverse("real-match", args=["ipl-2019", 1])).text
    assert "Turning points" in text
    assert "by how the matches of other seasons went" in text
    assert "Turning points" not in page_client().get(reverse("real-match", args=["ashes-2023", 1])).text


def test_the_table_shows_the_present_chance(ann, teams):
    player = friendly(ann)
    table = f"/matches/{player.match_id}/play/"
    assert forecast_of(player.match_id)["points"] == []
    assert page_client().get(f"/matches/{player.match_id}/centre/").status_code == 200
    player.post("auto-play", until="over")
    now = forecast_of(player.match_id)["points"][-1]
    shown = re.search(r"Forecast: .*?<b>(?:&gt;)?(\d+)%", page_client(ann).get(table).text)
    assert int(shown[1]) == pytest.approx(100 * max(now["home"], now["away"]), abs=1)
    assert "As it stands" in page_client().get(f"/matches/{player.match_id}/centre/").text


def test_a_game_without_balls_is_forecast_as_soon_as_an_over_ends(ann, teams):
    player = Player(ann)
    player.start()
    player.post("auto-play", until="over")
    assert forecast_of(player.match_id)["points"][-1]["balls"] == 6


def test_a_broadcast_is_forecast_only_as_far_as_it_has_been_shown(make_league):
    league = make_league(2, "series", round_days=[5], broadcast_seconds=600, competition={"meetings": 1})
    fixture = league.seasons.get().fixtures.get()
    let_time_pass(seconds=(fixture.starts_at - timezone.now()).total_seconds() + 1)
    let_time_pass(seconds=5 * 600)
    match = Match.objects.get()
    forecast_of(match.pk)
    jobs.run_all()
    shown = forecast_of(match.pk)["points"]
    assert [point["entries"] for point in shown] == list(range(6))
    assert all(0 < point["home"] < 1 for point in shown)
    let_time_pass(seconds=100 * 600)
    assert forecast_of(match.pk)["points"][:6] == shown


def test_visitors_cannot_queue_more_than_a_few_sets_of_rules(ann, teams):
    ids = [friendly(ann, overs).match_id for overs in range(1, win_probability.MOST_IN_HAND + 3)]
    assert all(forecast_of(id_)["provisional"] for id_ in ids * 2)
    assert learning().count() == Forecaster.objects.count() == win_probability.MOST_IN_HAND
    jobs.run_next(jobs.Lane.LONG)
    assert [forecast_of(id_)["provisional"] for id_ in (ids[0], ids[-1])] == [False, True]
    assert Forecaster.objects.count() == win_probability.MOST_IN_HAND + 1


def test_after_a_failure_the_nearest_serves_and_it_is_tried_again_later(ann, teams):
    match_id = friendly(ann).match_id
    forecast_of(match_id)
    learning().update(status=Job.Status.FAILED)
    assert (forecast_of(match_id)["status"], learning().get().status) == ("ready", Job.Status.FAILED)
    learning().update(stalls_at=timezone.now() - win_probability.TRY_AGAIN_AFTER - timedelta(minutes=1))
    assert forecast_of(match_id)["provisional"]
    assert learning().get().status == Job.Status.WAITING


def test_what_an_earlier_version_learned_is_dropped(ann, teams):
    Forecaster.objects.create(key="old", version=engine.MODEL_VERSION - 1, learned="{}")
    forecast_of(friendly(ann).match_id)
    jobs.run_all()
    assert Forecaster.objects.get().version == engine.MODEL_VERSION


def test_there_is_none_in_a_scenario_or_when_switched_off(ann, teams, settings):
    scenario = Player(ann).start("cricket-the-game", rules="solo", opponent="rulebook", options={"scenario": "1-easy"})
    assert forecast_of(scenario["id"])["status"] == "none"
    settings.FORECASTS = False
    assert forecast_of(friendly(ann).match_id)["status"] == "none"
    assert not learning().exists()
