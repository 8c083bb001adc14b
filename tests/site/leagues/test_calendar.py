from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import icalendar
import pytest
from django.utils import timezone

from cricket_engine.play.registry import all_games
from league.models import Match, Move
from league.services.leagues import corrections
from league.services.market import settings as market_settings
from league.services.seasons import calendars
from tests.support.fixtures import api_client, page_client, play_season
from tests.support.leagues import EVERY_DAY, NO_RAIN, appoint, error_of, let_time_pass
from tests.support.matches import Player, play_out


def finished(season):
    return season.fixtures.filter(status="finished").count()


def test_a_round_keeps_its_hour_when_the_clocks_go_forward():
    london, moment = ZoneInfo("Europe/London"), datetime(2027, 3, 26, 12, tzinfo=UTC)
    rounds = [moment := calendars.next_round_time(moment, [5], time(19), london) for _ in range(2)]
    assert [f"{one.astimezone(UTC):%d %b %H:%M}" for one in rounds] == ["27 Mar 19:00", "03 Apr 18:00"]


def test_rounds_run_by_the_clock_catch_up_once_and_go_on_into_the_next_season(make_league):
    league = make_league(round_days=EVERY_DAY, time_zone="Asia/Kolkata", round_time=time(19, 30), close_season_days=3)
    season = league.seasons.get()
    times = sorted(set(season.fixtures.values_list("starts_at", flat=True)))
    assert [(one - times[0]).days for one in times] == [0, 1, 2, 3]
    assert {one.astimezone(league.zone).time() for one in times} == {time(19, 30)}
    let_time_pass(seconds=(times[0] - timezone.now()).total_seconds() - 60)
    assert finished(season) == 0
    let_time_pass(minutes=2)
    assert finished(season) == 2
    let_time_pass(days=30)
    let_time_pass(days=2)
    assert (finished(season), Match.objects.count(), league.seasons.count()) == (7, 7, 1)
    let_time_pass(days=1)
    let_time_pass(minutes=1)
    assert [one.status for one in league.seasons.all()] == ["finished", "scheduled"]
    assert league.seasons.last().fixtures.first().starts_at > timezone.now()


def test_the_desk_says_when_orders_close_only_until_they_have(make_league, bob):
    league = make_league(round_days=EVERY_DAY)
    fixture = league.seasons.get().fixtures.first()
    appoint(bob, fixture.home)
    assert "Orders close on" in page_client(bob).get("/").text
    let_time_pass(seconds=(fixture.orders_close - timezone.now()).total_seconds() + 1)
    assert "Orders close on" not in page_client(bob).get("/").text


def test_a_league_with_no_calendar_waits_until_it_is_given_one(make_league, ann):
    league = make_league()
    let_time_pass(days=100)
    assert not Match.objects.exists()
    first_day = timezone.now().date() + timedelta(days=20)
    api_client(ann).patch(f"/api/v1/leagues/{league.pk}/", {"round_days": EVERY_DAY, "first_day": first_day})
    assert league.seasons.get().fixtures.first().starts_at == datetime.combine(first_day, time(19), UTC)


def test_the_calendar_waits_for_an_auction(make_league):
    season = make_league(round_days=[5]).seasons.get()
    market_settings.configure(season.league.commissioner, season, method="auction", rules={"fewest": 11})
    let_time_pass(days=30)
    assert set(season.fixtures.values_list("status", flat=True)) == {"scheduled"}
    assert season.fixtures.first().starts_at > timezone.now()


def test_the_final_moves_back_when_a_correction_catches_up_with_it(make_league, ann):
    season = make_league(3, round_days=[5]).seasons.get()
    first, _, last, final = season.fixtures.all()
    corrections.reschedule(ann, first, first.starts_at + timedelta(days=1), None)
    assert season.fixtures.last().starts_at == final.starts_at
    corrections.reschedule(ann, first, final.starts_at + timedelta(days=1), None)
    assert season.fixtures.last().starts_at == final.starts_at + timedelta(weeks=1)
    corrections.forfeit(ann, last, "home")
    corrections.void(ann, last)
    assert season.fixtures.get(pk=last.pk).starts_at == final.starts_at + timedelta(weeks=1)
    assert season.fixtures.last().starts_at == final.starts_at + timedelta(weeks=2)


def test_the_feed_has_each_fixture_at_its_time_and_no_result(make_league):
    league = make_league(round_days=[5])
    season = play_season(league.seasons.get())
    reply = page_client().get(f"/leagues/{league.pk}/calendar.ics")
    events = icalendar.Calendar.from_ical(reply.content).walk("VEVENT")
    assert [event.decoded("dtstart") for event in events] == [fixture.starts_at for fixture in season.fixtures.all()]
    assert "won" not in reply.text
    own = page_client().get(f"/leagues/{league.pk}/calendar.ics", {"team": season.champion_id})
    assert own.text.count("BEGIN:VEVENT") == 4


@pytest.mark.parametrize("game", all_games())
def test_at_the_deadline_bots_finish_a_match_from_where_it_stands(make_league, bob, make_user, game):
    league, cat = make_league(2, "series", game, None, round_days=[5]), make_user("cat")
    fixture = league.seasons.get().fixtures.first()
    appoint(bob, fixture.home), appoint(cat, fixture.away)
    route = f"/api/v1/fixtures/{fixture.pk}/play/"
    for _ in range(2):
        assert api_client(bob).post(route, {"move_seconds": 86400}).json()["match"] is None
    assert "would like to play" in page_client(cat).get("/").text
    match_id = api_client(cat).post(route).json()["match"]
    players = [Player(user, match_id) for user in (bob, cat)]
    for _ in range(8):
        players[players[0].state["turn"]].play_default()
    made = list(Move.objects.values_list("move", flat=True))
    let_time_pass(seconds=(fixture.starts_at - timezone.now()).total_seconds() + 1)
    fixture.refresh_from_db()
    assert (fixture.status, fixture.match.move_seconds) == ("finished", 86400)
    assert list(Move.objects.values_list("move", flat=True)[:8]) == made
    assert set(Move.objects.filter(seq__gte=8).values_list("maker", flat=True)) == {"bot"}


def test_qualifier_1_played_live_moves_the_bracket_on_just_the_same(make_league, ann, bob):
    season = make_league(competition={"playoffs": "ipl"}, options=NO_RAIN).seasons.get()
    for _ in range(3):
        api_client(ann).post(f"/api/v1/seasons/{season.pk}/simulate/", {"until": "round"})
        let_time_pass(seconds=0)
    qualifier = season.fixtures.get(name="Qualifier 1")
    appoint(bob, qualifier.home)
    player = Player(bob, api_client(bob).post(f"/api/v1/fixtures/{qualifier.pk}/play/").json()["match"])
    assert "being played" in error_of(api_client(ann).post(f"/api/v1/fixtures/{qualifier.pk}/simulate/"))
    assert play_season(season).status == "running"
    play_out(player)
    let_time_pass(seconds=0)
    qualifier.refresh_from_db()
    assert season.fixtures.get(name="Final").home == qualifier.winner
    assert finished(season) == 10
