"""Limits, settings, wishes and agreed trades hold as the pages say they do."""

import pytest
from msgspec.structs import replace

from cricket_engine.charts.pack import Pack
from cricket_engine.competition import Competition
from cricket_engine.competition.squads import Market
from league.errors import RefusedError
from league.models import Deal, Fixture, Player
from league.services.leagues import leagues
from league.services.market import deals, paddles, rooms, windows
from league.services.packs import charts
from league.services.seasons import line_ups
from league.services.work import jobs
from tests.support.fixtures import api_client, page_client
from tests.support.market import Table
from tests.support.teams import make_team


def league_of(ann, teams, **options):
    stored = list(charts.store_pack(Pack("own", "Own", tuple(teams))).teams.all())
    shape = Competition.of("round-robin", len(stored))
    return leagues.create_league(ann, "Own", stored, shape, game="stumped", format="2", options=options)


def test_a_draft_leaves_every_side_able_to_keep_to_the_overseas_cap(ann, bob):
    def half_abroad(team):
        return replace(team, players=tuple(replace(one, overseas=n < 7) for n, one in enumerate(team.players)))

    table = Table(league_of(ann, map(half_abroad, map(make_team, "ABC")), overseas_cap=4), ann, bob)
    table.configure("draft", {"fewest": 11, "most": 14})
    rooms.let_bots_finish(ann, table.season)
    jobs.run_all()
    for entry in table.entries:
        assert sum(not player.overseas for player in line_ups.squad(table.season, entry).players) >= 7


def test_base_prices_stay_as_catalogued_when_players_are_valued_afresh(ann, bob, monkeypatch):
    def shown():
        pool = api_client().get(f"/api/v1/squads/{table.season.pk}/players/?page_size=100").json()["results"]
        return {player["id"]: player["base_price"] for player in pool}

    table = Table(league_of(ann, map(make_team, "AB")), ann, bob).configure("auction", {"fewest": 11, "most": 14})
    catalogued = shown()
    rooms.CONTROLS["start"](ann, table.season)
    monkeypatch.setattr(Market, "base_price", lambda market, player: 35)
    assert shown() == catalogued
    rooms.let_bots_finish(ann, table.season)
    jobs.run_all()
    assert shown() == catalogued
    assert len(set(catalogued.values())) > 1


def test_a_real_person_whom_a_pack_lists_twice_is_in_the_pool_once(ann, bob):
    def with_him(team):
        return replace(team, players=(replace(team.players[0], id="0a1b2c3d"), *team.players[1:]))

    table = Table(league_of(ann, map(with_him, map(make_team, "AB"))), ann, bob).configure("auction")
    assert Player.objects.filter(key__startswith="0a1b2c3d").count() == 2
    assert len(windows.pool_of(windows.window_of(table.season))) == 31


def test_settings_sent_after_the_room_has_opened_are_refused(table):
    browser, page = page_client(table.ann), f"/seasons/{table.season.pk}/squads/settings/"
    table.configure("auction")
    posted = {field.name: field.value() for field in browser.get(page).context["form"] if field.value() is not None}
    rooms.start(table.ann, table.season)
    refused = browser.post(page, posted | {"most": 20})
    assert "nothing was saved. These can no longer change: Largest squad." in refused.text
    assert browser.post(page, posted | {"veto_hours": 2}).status_code == 302


def test_a_player_in_an_agreed_trade_cannot_be_released(table, teams):
    table.configure(rules={"fewest": 11, "most": 20}, charts=teams)
    mine, theirs = table.squad(table.anns)[-1], table.squad(table.bobs)[-1]
    deals.accept(table.bob, deals.offer(table.ann, table.season, table.bobs.pk, [mine], [theirs]))
    free = table.league.players.exclude(contracts__current=True).first().number
    with pytest.raises(RefusedError, match="would wreck the agreed trade"):
        deals.sign(table.ann, table.season, free, release=mine)

    other = table.squad(table.anns)[0]
    offered = deals.offer(table.ann, table.season, table.bobs.pk, [other], [table.squad(table.bobs)[0]])
    deals.sign(table.ann, table.season, free, release=other)
    assert Deal.objects.get(pk=offered.pk).status == "lapsed"


def test_an_offer_cannot_be_accepted_once_deals_have_closed(table):
    table.configure(trade_deadline=0)
    deals.offer(table.ann, table.season, table.bobs.pk, table.squad(table.anns)[-1:], table.squad(table.bobs)[-1:])
    page = f"/seasons/{table.season.pk}/squads/deals/"
    assert 'value="accept"' in page_client(table.bob).get(page).text
    Fixture.objects.filter(number=1).update(status="live")
    assert 'value="accept"' not in page_client(table.bob).get(page).text


def test_a_ceiling_goes_when_its_player_is_taken_off_the_list(table):
    player = table.configure("auction").squad(table.bobs)[0]
    paddles.instruct(table.ann, table.season, ceilings={player: 500})
    assert 'value="unwish"' in page_client(table.ann).get(f"/seasons/{table.season.pk}/squads/plans/").text
    paddles.move_wish(table.ann, table.season, player, None)
    assert table.state().you.ceilings == {}


def test_a_paused_room_does_not_say_that_bidding_is_open(auction):
    page = f"/seasons/{auction.season.pk}/squads/"
    assert "Bidding is open" in page_client().get(page).text
    rooms.pause(auction.ann, auction.season)
    assert "Bidding is open" not in page_client().get(page).text
