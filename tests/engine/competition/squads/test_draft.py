import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cricket_engine.competition.squads import Squad, automatic_pick, finish_draft, make_pick, open_draft
from cricket_engine.competition.squads.draft import legal_picks
from cricket_engine.errors import SquadError
from cricket_engine.play.randomness import Dice
from tests.support.pools import assert_legal, empty_squads, make_market

MARKET = make_market()
OPENING = open_draft(MARKET, empty_squads(MARKET, paid=False), [3, 1, 2])


def test_the_order_snakes_until_every_squad_is_legal():
    done = finish_draft(MARKET, OPENING, {})
    assert [pick.team for pick in done.picks[:7]] == [3, 1, 2, 2, 1, 3, 3]
    assert len(done.picks) == 33
    assert_legal(MARKET, done.squads)


def test_a_team_that_retained_players_stops_sooner():
    squads = OPENING.squads | {1: Squad(tuple(MARKET.ranking[:3]))}
    done = finish_draft(MARKET, open_draft(MARKET, squads, [1, 2, 3]), {})
    assert [len(squad.players) for squad in done.squads.values()] == [11, 11, 11]


def test_a_pick_out_of_turn_or_of_a_taken_or_unknown_player_is_refused():
    best = MARKET.ranking[0]
    with pytest.raises(SquadError, match="turn of Team 3"):
        make_pick(MARKET, OPENING, 1, best)
    with pytest.raises(SquadError, match="already been taken"):
        make_pick(MARKET, make_pick(MARKET, OPENING, 3, best), 1, best)
    with pytest.raises(SquadError, match="no player 'nobody'"):
        make_pick(MARKET, OPENING, 3, "nobody")


def test_an_absent_manager_gets_the_first_wish_that_is_left():
    taken, wanted = MARKET.ranking[0], MARKET.ranking[-1]
    assert automatic_pick(MARKET, make_pick(MARKET, OPENING, 3, taken), [taken, wanted]) == wanted


@settings(derandomize=True, max_examples=6, deadline=None)
@given(st.integers())
def test_any_legal_picks_end_in_legal_squads(seed):
    draft, dice = OPENING, Dice.named(seed)
    while not draft.finished:
        draft = make_pick(MARKET, draft, draft.picking, dice.choice(legal_picks(MARKET, draft.squads, draft.picking)))
    assert_legal(MARKET, draft.squads)
