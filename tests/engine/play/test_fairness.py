from itertools import count

import pytest

from cricket_engine.play.match import simulate
from cricket_engine.play.orders import Orders
from cricket_engine.play.registry import all_games, new_setup
from tests.support.teams import HARBOUR, UPLANDS


@pytest.mark.parametrize("game", all_games())
def test_the_away_side_that_wins_the_toss_and_bats_goes_in_first(game):
    setup = new_setup(game, HARBOUR, UPLANDS, orders=(Orders(toss="bat"), Orders(toss="bat")))
    record = next(record for seed in count() if (record := simulate(setup, seed)).toss.winner == 1)
    assert (record.toss.choice, record.innings[0].side) == ("bat", 1)


def test_between_identical_sides_the_chasers_win_about_half():
    setup = new_setup("stumped", HARBOUR, UPLANDS, options={"rain": False})
    records = (simulate(setup, seed) for seed in range(1000))
    assert 440 <= sum(record.result.winner == record.innings[1].side for record in records) <= 560
