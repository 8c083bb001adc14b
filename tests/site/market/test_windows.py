from datetime import timedelta

import pytest
from django.utils import timezone

from cricket_engine.errors import CricketError
from league.errors import ConflictError, RefusedError
from league.models import Entry, League, Notice, SquadWindow
from league.services import timed_work
from league.services.leagues import members, next_season
from league.services.market import paddles, rooms, windows
from league.services.stats import standings
from league.services.work import jobs
from tests.support.fixtures import page_client, play_season
from tests.support.leagues import appoint, let_time_pass
from tests.support.market import RULES, Table


def finish(table):
    rooms.let_bots_finish(table.ann, table.season)
    jobs.run_all()


def test_a_season_keeps_its_squads_unless_told_otherwise(table):
    state = table.state()
    assert (state.method, state.status, [len(team.players) for team in state.teams]) == ("keep", "settled", [16] * 3)
    table.configure("auction").configure("keep")
    assert not table.season.squads_pending


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"rules": {"fewest": 18}}, "need 54 more players, with 48 left. Add charts"),
        ({"rules": {"purse": 5}}, "The purse must be"),
        ({"countdown": 1}, "from 3 to 120 seconds"),
        ({"opens_at": timezone.now() - timedelta(hours=1)}, "already passed"),
    ],
)
def test_settings_that_cannot_work_are_refused_and_nothing_is_kept(table, changes, reason):
    with pytest.raises((RefusedError, CricketError), match=reason):
        table.configure("auction", **changes)
    assert table.state().method == "keep"


def test_the_method_is_fixed_once_the_room_opens_but_the_countdown_is_not(auction):
    with pytest.raises(RefusedError, match="The auction has begun"):
        auction.configure("keep", rules=None)
    assert auction.configure(rules=None, countdown=20).state().countdown == 20


def test_the_pool_can_be_other_charts_and_no_other_league_is_touched(table, make_league, teams):
    other = Table(make_league(3), table.ann, table.bob)
    before = [other.squad(entry) for entry in other.entries]
    finish(table.configure("auction", charts=teams[3:]))
    assert set(table.season.contracts.values_list("player__listed_by", flat=True)) == {team.pk for team in teams[3:]}
    assert [other.squad(entry) for entry in other.entries] == before


def test_a_room_opens_by_itself_at_its_hour(table):
    table.configure("auction", opens_at=timezone.now() + timedelta(hours=1))
    timed_work.tick()
    assert table.state().status == "preparing"
    SquadWindow.objects.update(due_at=timezone.now())
    timed_work.tick()
    assert table.state().lot.number == 1


def test_between_seasons_managers_retain_players_and_the_bottom_team_drafts_first(table):
    finish(table.configure("auction"))
    first, held = play_season(table.season), table.squad(table.bobs)
    table.season = next_season.start(table.ann, table.league)
    assert [team.purse for team in table.state().teams] == [None] * 3
    table.configure("draft", rules=None)
    with pytest.raises(CricketError, match="at most 6 players"):
        paddles.choose_retained(table.bob, table.season, held[:7])
    paddles.choose_retained(table.bob, table.season, held[-2:])
    assert table.state(table.ann).you.retained is None
    rooms.start(table.ann, table.season)
    state = table.state()
    assert [len(team.players) for team in state.teams] == [6, 2, 6]
    assert set(state.teams[1].players) == set(held[-2:])
    assert state.turn.team == standings.tables_of(first)[0].lines[-1][0].entry_id
    assert state.turn.next_teams[1] == first.champion_id
    with pytest.raises(RefusedError, match="too late"):
        paddles.choose_retained(table.bob, table.season, [])
    finish(table)
    assert list(first.contracts.filter(entry=table.bobs).values_list("player__number", flat=True)) == held


def test_a_retention_that_new_rules_forbid_is_dropped_and_its_manager_told(table):
    table.configure("auction", RULES | {"most_retained": 3})
    paddles.choose_retained(table.bob, table.season, table.squad(table.bobs)[:3])
    table.configure(rules={"most_retained": 2}).configure(rules={"most_retained": 1})
    assert table.state(table.bob).you.retained is None
    let_time_pass(seconds=0)
    told = Notice.objects.filter(text__contains="no longer fit the rules")
    assert list(told.values_list("user", "earlier")) == [(table.bob.pk, 0)]


def reach_bobs_turn(table):
    paddles.instruct(table.ann, table.season, bot="always")
    paddles.attend(table.bob, table.season)
    rooms.start(table.ann, table.season)
    for _ in range(3):
        table.tick()
    assert table.state().turn.team == table.bobs.pk
    window = windows.window_of(table.season)
    return [int(id_) for id_ in windows.market_of(window).unsigned(rooms.room_of(window).state.squads)]


def test_the_draft_waits_for_a_manager_who_is_here(table):
    left = reach_bobs_turn(table.configure("draft"))
    with pytest.raises(ConflictError, match="turn of Marsh"):
        rooms.pick(table.ann, table.season, left[0])
    for _ in range(2):
        rooms.pick(table.bob, table.season, left[5])
    assert table.state().teams[1].players == [left[5]]


def test_when_his_time_runs_out_he_gets_his_first_wish(table):
    left = reach_bobs_turn(table.configure("draft"))
    paddles.instruct(table.bob, table.season, wishes=[left[-1], left[-2]])
    table.tick()
    assert table.state().teams[1].players == []
    table.tick(run_out=True)
    assert table.state().teams[1].players == [left[-1]]


def test_a_new_manager_does_not_inherit_the_last_ones_secret_plans(table, make_user):
    table.configure("auction")
    paddles.instruct(table.bob, table.season, ceilings={table.squad(table.anns)[0]: 500})
    members.set_manager(table.ann, table.bobs, None)
    appoint(cat := make_user("cat"), Entry.objects.get(pk=table.bobs.pk))
    assert table.state(cat).you.ceilings == {}


def test_the_settings_form_reads_the_hour_in_the_leagues_time_zone(table, teams):
    League.objects.update(time_zone="Asia/Kolkata")
    form = dict.fromkeys(("fewest", "most", "most_overseas", "purse", "bid_seconds", "veto_hours"), 12)
    form |= {"keepers": 1, "bowlers": 5, "most_retained": 0, "pick_seconds": 60, "charts": [team.pk for team in teams]}
    address = f"/seasons/{table.season.pk}/squads/settings/"
    page_client(table.ann).post(address, form | {"method": "auction", "opens_at": "2099-01-01T19:00"})
    state = table.state()
    assert (state.opens_at.isoformat(), state.rules.purse, state.countdown) == ("2099-01-01T13:30:00+00:00", 1200, 12)
