"""Real cricket, for programs."""

from league.models import League
from league.services.past import likelihoods
from league.services.work import jobs
from tests.support.fixtures import api_client

SERIES = "/api/v1/real-seasons/england-in-pakistan-2022/"


def finish(api, match):
    state = api.get(f"/api/v1/matches/{match}/state/").json()
    while not state["finished"]:
        state = api.post(f"/api/v1/matches/{match}/auto-play/", {"until": state["milestones"][-1]}).json()
    return state


def test_a_series_is_read_replayed_and_compared(ann, bob, monkeypatch):
    api, visitor = api_client(ann), api_client(None)
    assert "ashes-2023" in [one["name"] for one in visitor.get("/api/v1/real-seasons/").json()["results"]]
    real = visitor.get(SERIES).json()
    assert (real["champion"], len(real["matches"]), "Cricsheet" in real["credit"]) == ("England", 7, True)
    assert visitor.get(f"{SERIES}matches/2/scorecard/").json()["result"]["text"] == "Pakistan won by 10 wickets"
    assert visitor.get(f"{SERIES}matches/8/scorecard/").status_code == 404

    refused = api.post(f"{SERIES}replay/", {"manages": ["Wales"]})
    assert (refused.status_code, "Wales" in refused.text, League.objects.count()) == (400, True, 0)
    season = f"/api/v1/seasons/{api.post(f'{SERIES}replay/', {'manages': ['England']}).json()['id']}/"
    monkeypatch.setattr(likelihoods, "OVERS_IN_ALL", 0)
    assert api.post(f"{season}simulate/", {"until": "round"}).status_code == 202
    assert api.post(f"{season}thousand/").status_code == 202
    assert api.get(f"{season}real-life/").json()["thousand_status"] == "working"
    jobs.run_all()
    beside = api.get(f"{season}real-life/").json()
    (table,) = beside["tables"].values()
    assert {row["team"]: row["real_place"] for row in table} == {"England": 1, "Pakistan": 2}
    assert (beside["played"], beside["results"][0]["real_result"]) == (1, "England won by 6 wickets")
    assert (beside["thousand_status"], beside["thousand"]["times"]) == ("ready", 1000)
    assert api_client(bob).get(f"{season}real-life/").status_code == 404


def test_a_great_finish_is_taken_over_and_so_is_that_match(ann):
    api = api_client(ann)
    great = api.get("/api/v1/finishes/").json()["results"][0]
    route = f"/api/v1/real-seasons/{great['real_season']}/matches/{great['match']}/take-over/"
    assert "2:15.0" in api.post(route, {"at": "soon"}).json()["error"]["message"]
    match = api.post(route, {"at": great["at"]}).json()["id"]
    chase = api.get(f"/api/v1/matches/{match}/scorecard/").json()["innings"][1]
    seat = api.get(f"/api/v1/matches/{match}/state/").json()["seat"]
    assert (f"2:{chase['overs']}", chase["side"]) == (great["at"], seat)

    again = {"at": "1:3.2", "side": "bowling"}
    assert api.post(f"/api/v1/matches/{match}/take-over/", again).status_code == 400  # it is still live
    finish(api, match)
    second = api.post(f"/api/v1/matches/{match}/take-over/", again).json()["id"]
    assert api.get(f"/api/v1/matches/{second}/state/").json()["seat"] == seat


def test_the_daily_chase_has_one_try(ann):
    api = api_client(ann)
    assert api_client(None).post("/api/v1/daily/").status_code == 401
    match = api.post("/api/v1/daily/").json()["id"]
    finish(api, match)
    assert api.post("/api/v1/daily/").json()["id"] == match
    own, anyones = (client.get("/api/v1/daily/").json() for client in (api, api_client(None)))
    assert (own["match"], own["streak"], own["own"]["place"]) == (match, 1, 1)
    assert (anyones["match"], anyones["table"]) == (None, [own["own"]])
