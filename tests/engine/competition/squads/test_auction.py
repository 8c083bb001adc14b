from itertools import pairwise

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from cricket_engine.competition.squads import (
    Auction,
    Instructions,
    Squad,
    automatic_bids,
    ceilings,
    finish_auction,
    hammer,
    open_auction,
    place_bid,
    price_text,
    undo_sale,
)
from cricket_engine.competition.squads.auction import SECOND_ROUND
from cricket_engine.competition.squads.money import raised
from cricket_engine.errors import SquadError
from cricket_engine.play.randomness import Dice
from tests.support.pools import assert_legal, empty_squads, make_market, make_player, make_pool

MARKET = make_market()
OPENING = open_auction(MARKET, empty_squads(MARKET), "seed")
SILENT = dict.fromkeys(MARKET.teams, Instructions(bot=False))


def bid(auction, team):
    return place_bid(MARKET, auction, team, auction.lot.asking)


def test_the_raises_are_the_ipls():
    assert [raised(price) - price for price in (30, 95, 100, 190, 200, 480, 500, 2000)] == [
        5,
        5,
        10,
        10,
        20,
        20,
        25,
        25,
    ]


def test_prices_are_in_lakh_below_a_crore():
    texts = ["₹95 lakh", "₹1 crore", "₹1.05 crore", "₹2.4 crore", "₹120 crore"]
    assert [price_text(price) for price in (95, 100, 105, 240, 12000)] == texts


def test_everyone_is_listed_once_in_sets_with_the_best_first():
    listings = [OPENING.lot.listing, *OPENING.queue]
    assert sorted(listing.player for listing in listings) == sorted(MARKET.players)
    assert {listing.player for listing in listings if listing.set == "Marquee"} == set(MARKET.ranking[:3])
    sets = [listings[0].set] + [after.set for before, after in pairwise(listings) if before.set != after.set]
    assert sets[:4] == ["Marquee", "Batters 1", "All-rounders 1", "Wicketkeepers 1"]
    assert len(set(sets)) == len(sets)
    assert {listings[0].base_price, min(listing.base_price for listing in listings)} == {200, 30}


def test_a_charts_base_price_is_used_within_the_real_range():
    pool = [make_player(str(price), base_price=price) for price in (10, 75, 900)]
    assert [make_market(pool=pool).base_price(player.id) for player in pool] == [30, 75, 200]


def test_the_highest_bidder_pays_and_gets_the_player():
    sold = hammer(MARKET, bid(bid(OPENING, 1), 2))
    assert sold.squads[2] == Squad((OPENING.lot.player,), 6000 - 220)
    assert (sold.squads[1], sold.lot.number, sold.lot.bids) == (OPENING.squads[1], 2, ())


def test_a_bid_must_be_the_next_step_from_another_team():
    with pytest.raises(SquadError, match="already holds"):
        bid(bid(OPENING, 1), 1)
    with pytest.raises(SquadError, match=r"next bid is ₹2\.2 crore, not ₹2 crore"):
        place_bid(MARKET, bid(OPENING, 1), 2, 200)


def test_with_no_bids_everyone_comes_up_twice_and_the_squads_are_then_filled():
    done = finish_auction(MARKET, OPENING, SILENT)
    again = [sale.listing for sale in done.sales if sale.listing.set == SECOND_ROUND and not sale.allotted]
    assert (len(again), {listing.base_price for listing in again}) == (len(MARKET.players), {30})
    assert sum(sale.allotted for sale in done.sales) == 33
    assert_legal(MARKET, done.squads)
    with pytest.raises(SquadError, match="is over"):
        place_bid(MARKET, done, 1, 30)


def test_undo_refunds_the_last_sale_and_offers_him_again_under_a_new_number():
    unsold_after = hammer(MARKET, hammer(MARKET, bid(OPENING, 1)))
    undone = undo_sale(bid(unsold_after, 2))
    assert (undone.squads, undone.lot.listing, undone.lot.bids) == (OPENING.squads, OPENING.lot.listing, ())
    assert (undone.lot.number, undone.queue[0]) == (4, unsold_after.lot.listing)
    with pytest.raises(SquadError, match="Nobody has been sold"):
        undo_sale(undone)


def test_the_highest_ceiling_wins_at_about_the_second_highest():
    player = OPENING.lot.player
    orders = {team: Instructions({player: most}, bot=False) for team, most in {1: 900, 2: 400, 3: 0}.items()}
    lot = automatic_bids(OPENING, ceilings(MARKET, OPENING, orders)).lot
    assert (lot.leader, {bid.team for bid in lot.bids}) == (1, {1, 2})
    assert lot.bids[-1].price in (400, 420)


def test_a_ceiling_is_cut_to_what_the_purse_allows():
    orders = SILENT | {1: Instructions({OPENING.lot.player: 99999})}
    assert ceilings(MARKET, OPENING, orders) == {1: 6000 - 10 * 30}


def test_a_wish_is_bid_for_above_the_bots_price_even_with_the_bot_off():
    wished = ceilings(MARKET, OPENING, SILENT | {1: Instructions(wishes=(OPENING.lot.player,), bot=False)})
    assert list(wished) == [1]
    assert wished[1] > ceilings(MARKET, OPENING, {})[1]


def test_bidding_in_bursts_ends_where_bidding_at_once_does():
    limits, auction = ceilings(MARKET, OPENING, {}), OPENING
    for _ in range(40):
        auction = automatic_bids(auction, limits, most=3)
    assert auction == automatic_bids(OPENING, limits)


def test_one_seed_gives_one_auction_even_if_it_is_stored_half_way():
    halfway = OPENING
    for _ in range(20):
        halfway = hammer(MARKET, automatic_bids(halfway, ceilings(MARKET, halfway, {})))
    loaded = msgspec.json.decode(msgspec.json.encode(halfway), type=Auction)
    loaded = replace(loaded, squads=dict(reversed(loaded.squads.items())))  # a database may reorder keys
    assert finish_auction(MARKET, loaded, {}) == finish_auction(MARKET, OPENING, {})


@settings(derandomize=True, max_examples=15, deadline=None)
@given(st.integers(2, 4), st.integers(0, 6), st.integers(0, 10**6))
def test_squads_end_legal_however_wildly_people_bid_from_however_thin_a_pool(teams, spare, seed):
    market, dice = make_market(teams, make_pool(11 * teams + spare, seed)), Dice.named(seed)
    try:
        auction = open_auction(market, empty_squads(market), str(seed))
    except SquadError:
        assert sum(not player.overseas for player in market.players.values()) < 7 * teams
        return
    while not auction.finished:
        orders = {team: Instructions({auction.lot.player: dice.choice([0, 0, 50, 9999])}) for team in market.teams}
        auction = hammer(market, automatic_bids(auction, ceilings(market, auction, orders)))
        if dice.below(10) == 0 and not auction.finished and any(sale.team for sale in auction.sales):
            auction = undo_sale(auction)
    assert_legal(market, auction.squads)
    for team, squad in auction.squads.items():
        assert squad.purse == 6000 - sum(sale.price for sale in auction.sales if sale.team == team)
