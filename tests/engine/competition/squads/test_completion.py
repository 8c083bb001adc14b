import pytest
from msgspec.structs import replace

from cricket_engine.competition.squads import Squad
from cricket_engine.competition.squads.completion import check_pool, check_signing, fill_squads
from cricket_engine.errors import SetupError, SquadError
from tests.support.pools import SMALL, empty_squads, make_market, make_player


def players(role, number, overseas=False):
    return [make_player(f"{'away' * overseas}{role}{n}", role, overseas=overseas) for n in range(number)]


def ids(role, number, overseas=False):
    return tuple(player.id for player in players(role, number, overseas))


PLENTY = players("batter", 30) + players("bowler", 20) + players("wicketkeeper", 3) + players("batter", 9, True)


@pytest.mark.parametrize(
    ("squad", "player", "price", "reason"),
    [
        (Squad(ids("bowler", 12) + ids("wicketkeeper", 1)), "batter0", 0, "more than 13 players"),
        (Squad(ids("batter", 4, True)), "awaybatter5", 0, "more than 4 overseas players"),
        (Squad(ids("bowler", 12)), "batter0", 0, "keep room for 1 keeper"),
        (Squad(ids("batter", 7)), "batter9", 0, "keep room for 1 keeper and 5 bowlers"),
        (Squad((), 100), "batter0", 105, "overdraw its purse by ₹5 lakh"),
        (Squad((), 400), "batter0", 105, "keep ₹3 crore for the 10 players"),
        (Squad(ids("batter", 6), 210), "batter9", 35, r"keep ₹1\.8 crore for the 6 players"),
    ],
)
def test_a_signing_that_would_leave_the_squad_unfinishable_is_refused(squad, player, price, reason):
    market = make_market(2, PLENTY)
    with pytest.raises(SquadError, match=reason):
        check_signing(market, {1: squad, 2: Squad()}, 1, player, price)


def test_a_team_may_spend_all_but_the_reserve():
    check_signing(make_market(2, PLENTY), {1: Squad((), 400), 2: Squad()}, 1, "batter0", 100)


def test_nobody_can_corner_the_keepers():
    squads = {1: Squad(ids("wicketkeeper", 2)), 2: Squad()}
    with pytest.raises(SquadError, match="need 1 more keeper, with 0 left"):
        check_signing(make_market(2, PLENTY), squads, 1, "wicketkeeper2")


def test_the_last_home_keeper_is_kept_for_the_team_with_no_overseas_place():
    pool = players("batter", 20) + players("bowler", 10) + players("batter", 4, True)
    market = make_market(2, pool + players("wicketkeeper", 1) + players("wicketkeeper", 1, True))
    squads = {1: Squad(ids("batter", 4, True)), 2: Squad()}
    with pytest.raises(SquadError, match="too few home players"):
        check_signing(market, squads, 2, "wicketkeeper0")
    assert {(1, "wicketkeeper0"), (2, "awaywicketkeeper0")} <= set(fill_squads(market, squads))


def test_a_pool_that_is_too_small_is_refused_with_the_numbers():
    market = make_market(3, players("bowler", 20) + players("wicketkeeper", 3))
    with pytest.raises(SquadError, match="need 33 more players, with 23 left"):
        check_pool(market, empty_squads(market))


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"fewest": 10}, "from 11 to 40"),
        ({"fewest": 14}, "smaller size first"),
        ({"most_overseas": -1}, "negative"),
        ({"bowlers": 11}, "must fit"),
        ({"most_retained": 14}, "cannot retain"),
        ({"purse": 329}, r"from ₹3\.3 crore"),
        ({"version": 2}, "version 2"),
    ],
)
def test_rules_that_no_squad_could_meet_are_refused(changes, reason):
    with pytest.raises(SetupError, match=reason):
        make_market(rules=replace(SMALL, **changes))
