from functools import cache
from itertools import product

import pytest

from cricket_engine.play.bowling import fifth_of, legal_bowlers


def test_a_choice_that_strands_a_bowler_is_refused():
    assert legal_bowlers({"A": 2, "B": 3, "C": 3}, 4, ["A"], 4) == ["B", "C"]
    assert legal_bowlers({"A": 2, "B": 4, "C": 3}, 3, ["B"], 4) == ["A"]


def test_the_remainder_is_shared_out_one_each():
    assert fifth_of(12) == (2, 2)
    assert legal_bowlers({"A": 3, "B": 3, "C": 2, "D": 1, "E": 1}, 2, [], 2, 2) == ["D", "E"]


def test_somebody_can_always_bowl():
    assert legal_bowlers({"A": 4, "B": 4}, 3, ["A"], 4) == ["B"]


@pytest.mark.parametrize("overs", [1, 3, 7, 10, 12, 14])
def test_the_look_ahead_agrees_with_a_full_search(overs):
    quota, spare = fifth_of(overs)

    def choices(bowled, last):
        for bowler in range(5):
            after = (*bowled[:bowler], bowled[bowler] + 1, *bowled[bowler + 1 :])
            if bowler != last and max(after) <= quota + 1 and sum(count > quota for count in after) <= spare:
                yield bowler, after

    @cache
    def finishable(bowled, last):
        return sum(bowled) == overs or any(finishable(after, bowler) for bowler, after in choices(bowled, last))

    compared = 0
    for bowled, last in product(product(range(quota + 2), repeat=5), range(5)):
        expected = [str(bowler) for bowler, after in choices(bowled, last) if finishable(after, bowler)]
        if sum(bowled) < overs and expected:
            counts = {str(bowler): count for bowler, count in enumerate(bowled)}
            assert legal_bowlers(counts, overs - sum(bowled), [str(last)], quota, spare) == expected
            compared += 1
    assert compared
