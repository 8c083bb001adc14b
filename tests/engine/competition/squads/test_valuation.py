from cricket_engine.charts.weights import Weights
from cricket_engine.competition.squads import Squad, finish_auction, open_auction
from cricket_engine.competition.squads.valuation import bot_price
from tests.support.pools import assert_legal, empty_squads, make_market, make_player, make_pool

STARS = [make_player("blade", bat=9), make_player("rocket", "bowler", -20, -9)]


def test_a_players_price_depends_on_what_counts_in_the_game():
    def prices(weights):
        market = make_market(pool=make_pool(40) + STARS, weights=weights)
        return market.guide_prices["blade"], market.guide_prices["rocket"]

    (blade, rocket), (blade_less, rocket_more) = (
        prices(Weights((9,) * 11, (1,) * 5)),
        prices(Weights((1,) * 11, (9,) * 5)),
    )
    assert blade > rocket
    assert blade_less < rocket_more


def test_a_bot_pays_less_for_an_overseas_star_who_could_not_get_into_its_eleven():
    visitors = [make_player(f"visitor {n}", bat=9 - n, overseas=True) for n in range(3)]
    squads = {1: Squad(("visitor 0", "visitor 1"), 4000), 2: Squad((), 6000), 3: Squad((), 6000)}
    prices = [
        bot_price(make_market(pool=make_pool(40) + visitors, overseas_cap=cap), squads, 1, "visitor 2", "seed")
        for cap in (2, 11)
    ]
    assert prices[0] < 0.7 * prices[1]


def test_bots_end_with_balanced_sides_and_have_used_their_money():
    market = make_market(4)
    for seed in "abc":
        squads = finish_auction(market, open_auction(market, empty_squads(market), seed), {}).squads
        assert_legal(market, squads)
        for squad in squads.values():
            count = market.count(squad.players)
            assert (count.keepers <= 3, count.players - count.bowlers >= 3, squad.purse < 2000) == (True, True, True)
