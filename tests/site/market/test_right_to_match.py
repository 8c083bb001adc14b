import pytest

from league.services.market import paddles, rooms
from league.services.work import jobs
from tests.support.fixtures import page_client
from tests.support.market import RULES, assert_books_add_up


@pytest.fixture
def hammered(table):
    """The hammer has fallen on one manager's former player, at the other's bid."""
    table.configure("auction", RULES | {"most_retained": 2}, right_to_match=True)
    for manager in (table.ann, table.bob):
        paddles.choose_retained(manager, table.season, [])
        paddles.attend(manager, table.season)
    rooms.start(table.ann, table.season)
    managers = {table.anns.pk: table.ann, table.bobs.pk: table.bob}
    while (lot := table.state().lot).player.matching_team not in managers:
        table.tick(run_out=True)
    table.holder = managers.pop(lot.player.matching_team)
    (table.bidder,) = managers.values()
    paddles.instruct(table.bidder, table.season, ceilings={lot.player.id: 2500})
    while not table.state().lot.match:
        table.tick(run_out=True)
    return table


def test_each_answer_counts_once_and_the_match_is_in_the_ledger(hammered):
    table, lot = hammered, hammered.state().lot
    price, holder = lot.bids[0].price, lot.match.team

    def answer(user, price):
        return table.call(user, "right-to-match/", lot=lot.number, price=price, accept=True)

    assert 'value="match"' in page_client(table.holder).get(f"/seasons/{table.season.pk}/squads/").text
    assert table.call(table.holder, "bids/", lot=lot.number, price=lot.asking).status_code == 409
    for user, offer, stage in ((table.holder, price, "raise"), (table.bidder, 2600, "match-again")):
        assert [answer(user, offer).json()["lot"]["match"]["stage"] for _ in range(2)] == [stage] * 2
    assert "raised their bid" in page_client(table.holder).get(f"/seasons/{table.season.pk}/squads/").text
    assert answer(table.holder, price).json()["lot"]["number"] == lot.number, "a late copy must not match the raise"
    assert [answer(table.holder, 2600).json()["lot"]["number"] for _ in range(2)] == [lot.number + 1] * 2
    rooms.let_bots_finish(table.ann, table.season)
    jobs.run_all()
    assert table.season.ledger.filter(entry=holder, kind="matched", amount=-2600).count() == 1
    assert_books_add_up(table.season)


def test_the_room_waits_for_an_answer_and_silence_is_no(hammered):
    lot = hammered.state().lot
    hammered.tick()
    assert hammered.state().lot.waiting_for == [lot.match.team]
    hammered.tick(run_out=True)
    assert hammered.state().latest[0].team == lot.bids[0].team
