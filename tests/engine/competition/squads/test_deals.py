import pytest

from cricket_engine.competition.squads import (
    Squad,
    SquadRules,
    Trade,
    bot_accepts,
    bot_retains,
    make_trade,
    retain,
    sign_free_agent,
)
from cricket_engine.errors import SquadError
from tests.support.pools import SMALL, empty_squads, make_market, make_player


def side(letter):
    return [
        make_player(f"{letter}k", "wicketkeeper"),
        *(make_player(f"{letter}w{n}", "bowler", -20, n) for n in range(5)),
        *(make_player(f"{letter}b{n}", "batter", 2 * n, overseas=n < 4) for n in range(6)),
    ]


FREE = [make_player("free"), make_player("spare"), make_player("visitor", overseas=True)]
MARKET = make_market(2, side("a") + side("b") + FREE)
SQUADS = {team: Squad(tuple(player.id for player in side(letter)), 40) for team, letter in ((1, "a"), (2, "b"))}


def test_a_trade_moves_players_and_no_money():
    after = make_trade(MARKET, SQUADS, Trade(1, 2, ("ab4", "ab5"), ("bb5",)))
    assert set(after[1].players) ^ set(SQUADS[1].players) == {"ab4", "ab5", "bb5"}
    assert [(len(squad.players), squad.purse) for squad in after.values()] == [(11, 40), (13, 40)]


@pytest.mark.parametrize(
    ("gives", "takes", "reason"),
    [
        (("ak",), ("bb5",), "Team 1 would have 0 keepers"),
        (("ab5",), ("bw0",), "Team 2 would have 4 bowlers"),
        (("ab5",), ("bb0",), "Team 1 would have 5 overseas players"),
        (("ab3", "ab4", "ab5"), ("bb3",), "Team 1 would have 10 players"),
        (("free",), ("bb5",), "Free is not in the squad of Team 1"),
        (("ab5",), ("ghost",), "no player 'ghost'"),
        (("ab5", "ab5"), ("bb5",), "only once"),
        ((), ("bb5",), "at least one"),
    ],
)
def test_an_illegal_trade_is_refused_with_the_reason(gives, takes, reason):
    with pytest.raises(SquadError, match=reason):
        make_trade(MARKET, SQUADS, Trade(1, 2, gives, takes))


def test_a_squad_already_over_a_limit_may_deal_but_not_go_further_over():
    market = make_market(2, list(MARKET.players.values()), SquadRules(fewest=11, most=11, most_overseas=2))
    assert "bb0" in make_trade(market, SQUADS, Trade(1, 2, ("ab0",), ("bb0",)))[1].players
    with pytest.raises(SquadError, match="would have 13 players"):
        sign_free_agent(market, SQUADS, 1, "free")


def test_a_bot_takes_only_a_trade_that_improves_it():
    offers = [("ab5", "bb4"), ("ab5", "bb5"), ("ab4", "bb5")]
    assert [bot_accepts(MARKET, SQUADS, Trade(1, 2, (a,), (b,))) for a, b in offers] == [True, False, False]


def test_a_free_agent_costs_the_lowest_price_unless_he_replaces_someone():
    signed = sign_free_agent(MARKET, SQUADS, 1, "free")
    assert (signed[1].players[-1], signed[1].purse) == ("free", 10)
    swapped = sign_free_agent(MARKET, signed, 1, "spare", release="ab0")
    assert (swapped[1].purse, "ab0" in MARKET.unsigned(swapped)) == (10, True)
    with pytest.raises(SquadError, match="not a free agent"):
        sign_free_agent(MARKET, signed, 2, "free")
    with pytest.raises(SquadError, match="cannot pay"):
        sign_free_agent(MARKET, SQUADS | {1: Squad(SQUADS[1].players, 25)}, 1, "free")


def test_retention_is_paid_for_only_where_there_is_a_purse():
    held = SQUADS[1].players
    assert retain(MARKET, empty_squads(MARKET), 1, held, ["ak", "ab5"])[1].purse == SMALL.purse - 750 - 600
    assert retain(MARKET, empty_squads(MARKET, paid=False), 1, held, ["ak"])[1] == Squad(("ak",))


@pytest.mark.parametrize(
    ("kept", "reason"),
    [(["ak", "aw0", "aw1", "aw2"], "at most 3 players"), (["bk"], "not in the squad"), (["ak", "ak"], "only once")],
)
def test_a_wrong_retention_is_refused(kept, reason):
    with pytest.raises(SquadError, match=reason):
        retain(MARKET, empty_squads(MARKET), 1, SQUADS[1].players, kept)


def test_a_bot_retains_its_best_but_pays_only_for_bargains():
    market = make_market()
    held = [market.ranking[-1], market.ranking[-2], market.ranking[-3], market.ranking[0]]
    assert bot_retains(market, empty_squads(market), 1, held) == [market.ranking[0]]
    assert bot_retains(market, empty_squads(market, paid=False), 1, held) == held[:0:-1]
