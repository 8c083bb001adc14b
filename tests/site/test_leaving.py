"""Deleting leagues and accounts, and what time clears away."""

import json
from datetime import timedelta

from django.apps import apps
from django.contrib.sessions.models import Session
from django.core import signing
from django.db.models import F
from django.test import Client
from django.utils import timezone

from league.models import League, Match, Move, SiteState, User
from league.services import timed_work
from league.services.leagues import downtime, leaving, members
from league.services.play import fixture_play
from tests.support.fixtures import api_client, page_client, play_season
from tests.support.leagues import EVERY_DAY, appoint, let_time_pass
from tests.support.matches import pair, play_out

PASSWORD = {"password": "a long enough password"}


def rows():
    kept = ("user", "apitoken", "allowance", "channel", "componentset")
    models = [model for model in apps.get_app_config("league").get_models() if model._meta.model_name not in kept]
    return {model.__name__: model._base_manager.count() for model in models}


def test_a_deleted_league_stands_still_comes_back_and_at_last_leaves_nothing(ann, bob, teams, make_league):
    before = rows()
    league = make_league(3, round_days=EVERY_DAY)
    route, api = f"/api/v1/leagues/{league.pk}/", api_client(ann)
    assert api_client(bob).delete(route).status_code == 403
    assert api.delete(route).status_code == 204
    let_time_pass(days=3)
    assert (api.get(route).status_code, Match.objects.count()) == (404, 0)
    assert api_client(bob).post(route + "undelete/").status_code == 403
    assert "Bring it back" in page_client(ann).get("/leagues/").text
    assert api.post(route + "undelete/").status_code == 200
    let_time_pass(seconds=0)
    assert not Match.objects.exists()  # the rounds that it missed have new times

    play_season(league.seasons.get())
    api.delete(route)
    League.objects.update(purge_at=timezone.now())
    let_time_pass(seconds=0)
    assert rows() == before


def test_leaving_hands_everything_over_and_keeps_other_peoples_history(ann, bob, make_league):
    shared, alone = make_league(2, "series"), make_league(2)
    own, theirs = (appoint(user, entry) for user, entry in zip((ann, bob), shared.entries.all(), strict=True))
    members.rename(ann, own, "Rovers")
    fixture = shared.seasons.get().fixtures.first()
    for user in ann, bob:
        in_league = fixture_play.ask_to_play(user, fixture, None)
    over, going = pair(ann, bob), pair(ann, bob)
    play_out(*over)
    card, client = over[1].get("scorecard/").json(), page_client(ann)

    data = json.loads(client.get("/account/data.json").getvalue())
    assert (data["account"][0]["username"], len(data["matches"]), data["teams"][0]["name"]) == ("ann", 3, "Rovers")
    assert "not your password" in client.post("/account/delete/", {"password": "a guess"}).text
    assert client.post("/account/delete/", PASSWORD).status_code == 302
    let_time_pass(seconds=0)

    assert not User.objects.filter(username="ann").exists()
    assert list(League.objects.values_list("pk", "commissioner")) == [(shared.pk, bob.pk)] != [(alone.pk, bob.pk)]
    assert list(shared.entries.values_list("manager", flat=True)) == [None, theirs.manager_id]
    assert over[1].get("scorecard/").json() == card
    assert "A former player" in page_client(bob).get(f"/matches/{over[1].match_id}/play/").text
    assert "ann" not in json.dumps(api_client(bob).get(f"/api/v1/leagues/{shared.pk}/log/").json())
    assert in_league.seats.filter(user=None, bot="steady").exists()
    play_out(going[1])


def test_the_only_administrator_cannot_leave(administrator):
    assert "only administrator" in page_client(administrator).post("/account/delete/", PASSWORD).text


def test_a_guest_who_comes_back_is_kept_and_one_who_does_not_is_cleared_away(teams, ann, bob):
    regular, passer_by = Client(), Client()
    for guest in regular, passer_by:
        guest.post("/games/stumped/quick-match/")
    between_members = pair(ann, bob)[0].match_id
    long_ago = timezone.now() - timedelta(days=100)
    User.objects.update(last_login=long_ago)
    Match.objects.exclude(pk=Match.objects.earliest("pk").pk).update(turn_since=long_ago)
    session = regular.session
    session["last visit"] = "2020-01-01"
    session.save()
    Session.objects.exclude(pk=session.session_key).update(expire_date=long_ago)
    assert regular.get("/").cookies["sessionid"]["max-age"] == 90 * 24 * 3600

    leaving.clear_away()
    assert (User.objects.filter(is_guest=True).count(), Session.objects.count()) == (1, 1)
    assert Match.objects.count() == 2
    assert Match.objects.filter(pk=between_members).exists()


def test_downtime_costs_nobody_a_move(ann, bob):
    downtime.beat()
    pair(ann, bob, move_seconds=60)
    hour = timedelta(hours=1)
    Match.objects.update(deadline=F("deadline") - hour)
    SiteState.objects.update(seen_at=F("seen_at") - hour)
    timed_work.tick()  # Celery's beat goes on while the web process is down
    started = timezone.now()
    downtime.beat(just_started=True)
    timed_work.tick()
    assert not Move.objects.exists()
    deadline = Match.objects.get().deadline
    assert started + timedelta(seconds=55) < deadline < timezone.now() + timedelta(seconds=65)


def test_a_private_calendar_link_outlives_the_secret_key(ann, make_league, settings):
    league = make_league(public=False)
    key = members.feed_key(ann, league)
    assert key == signing.Signer(salt="calendar feed", sep=".").sign(f"{league.pk}-{ann.pk}")  # as 0.2.0 made them
    settings.SECRET_KEY = "that of a new machine"
    assert Client().get(f"/leagues/{league.pk}/calendar.ics", {"key": key}).status_code == 200
