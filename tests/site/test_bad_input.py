"""What no database can store, and no calendar reach, is refused with its reason."""

import pytest

from league.models import Fixture, Pack
from tests.support.fixtures import api_client, page_client
from tests.support.leagues import error_of
from tests.support.matches import Player


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (rb'{"by": "\ud800"}', "surrogate"),
        (rb'{"by": "home", "\udfff": 1}', "surrogate"),
        (rb'{"by": "home", "more": ["\u0000"]}', "NUL"),
        (b"[" * 100_000, "deep"),
        (b'{"by": ' + b"[" * 100 + b"]" * 100 + b"}", "deep"),
    ],
    ids=["surrogate", "surrogate in a key", "NUL", "endless", "deep"],
)
def test_json_that_cannot_be_stored_is_refused(make_league, ann, body, reason):
    route = f"/api/v1/fixtures/{make_league(2).seasons.get().fixtures.first().pk}/forfeit/"
    reply = api_client(ann).post(route, body, content_type="application/json")
    assert reply.status_code == 400
    assert reason in error_of(reply)


def test_options_is_refused_with_the_methods_that_a_route_takes(ann):
    reply = api_client(ann).options("/api/v1/invitations/unknown/accept/")
    assert (reply.status_code, reply.json()["error"]["code"]) == (405, "method_not_allowed")
    assert "POST" in reply["Allow"]


def test_a_page_refuses_a_nul_character(make_league, ann):
    league, client = make_league(2), page_client(ann)
    entry = league.entries.first()
    for page, field in [
        ("/account/", "label"),
        (f"/entries/{entry.pk}/rename/", "name"),
        (f"/entries/{entry.pk}/manager/", "reason"),
        (f"/leagues/{league.pk}/people/change/", "member"),
    ]:
        reply = client.post(page, {field: "a\0b"})
        assert (reply.status_code, "NUL" in reply.text) == (400, True), page
    assert client.get("/admin/login/", {"next": "\0"}).status_code == 400


def test_a_refusal_survives_an_odd_referer(make_league, ann):
    route = f"/entries/{make_league(2).entries.first().pk}/rename/"
    assert page_client(ann).post(route, {"name": ""}, headers={"Referer": "nowhere"}).status_code == 302


def test_dates_at_the_ends_of_the_calendar(make_league, ann):
    league, api = make_league(round_days=[5], time_zone="Asia/Kolkata"), api_client(ann)
    assert api.patch(f"/api/v1/leagues/{league.pk}/", {"first_day": "0001-01-01"}).status_code == 200
    assert "years" in error_of(api.patch(f"/api/v1/leagues/{league.pk}/", {"first_day": "9999-12-31"}))
    founding = {"name": "Far", "game": "stumped", "teams": [entry.team_id for entry in league.entries.all()]}
    assert "years" in error_of(api.post("/api/v1/leagues/", founding | {"first_day": "9999-12-31", "round_days": [0]}))
    fixture = league.seasons.get().fixtures.first()
    assert "years" in error_of(
        api.post(f"/api/v1/fixtures/{fixture.pk}/reschedule/", {"starts_at": "9999-12-31T23:00Z"})
    )
    Fixture.objects.filter(pk=fixture.pk).update(date="9999-12-31")  # as a fixture list may give it
    assert api.patch(f"/api/v1/leagues/{league.pk}/", {"round_days": [1]}).status_code == 200


def test_namesakes_with_the_longest_names_fit_in_one_league(make_league, teams):
    teams[1].pack = Pack.objects.create(name="another", title="Another")
    teams[0].name = teams[1].name = "x" * 120
    names = [entry.name for entry in make_league(2).entries.all()]
    assert [(len(name), name[-5:]) for name in names] == [(120, "(ipl)"), (120, "ther)")]


def test_a_challenge_whose_maker_has_gone_cannot_be_accepted(teams, ann, bob):
    match_id = Player(ann).start(opponent="lobby")["id"]
    ann.delete()
    assert f"/matches/{match_id}/" not in page_client(bob).get("/play/").text
    assert "left the site" in error_of(Player(bob, match_id).post("accept"))


def test_a_refused_correction_is_not_sent_again_by_a_redraw(make_league, ann):
    fixture = make_league(2).seasons.get().fixtures.first()
    reply = page_client(ann).post(f"/fixtures/{fixture.pk}/correct/forfeit/", {"forfeit-by": "nobody"})
    assert "valid choice" in reply.text
    assert "data-stream" not in reply.text
