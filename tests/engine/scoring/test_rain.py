"""Duckworth-Lewis, Standard Edition."""

from itertools import pairwise

import pytest

from cricket_engine.scoring.rain import fewest_overs, par, resources, target


def had(overs, *stoppages):
    """Each stoppage is the wickets down, and the balls left before it and after."""
    lost = sum(resources(before, down) - resources(after, down) for down, before, after in stoppages)
    return resources(6 * overs, 0) - lost


@pytest.mark.parametrize(
    ("score", "first", "second", "tenths", "rule", "answer"),
    [
        (180, had(50, (3, 180, 120)), had(40), (875, 893), target, 185),
        (212, had(45), had(35), (950, 827), target, 185),
        (250, had(50), had(50, (1, 228, 168)), (1000, 868), target, 218),
        (250, had(50), had(50, (1, 228, 168), (3, 108, 96), (6, 46, 0)), (1000, 638), par, 159),
        (226, had(50, (8, 17, 0)), had(33), (931, 798), target, 194),
        (359, had(50), had(50, (1, 246, 0)), (1000, 147), par, 52),
    ],
)
def test_the_worked_cases(score, first, second, tenths, rule, answer):
    assert (first, second) == tenths
    assert rule(score, first, second) == answer


def test_resources_never_grow_as_balls_and_wickets_go():
    for balls in range(1, 301):
        row = [resources(balls, down) for down in range(11)]
        assert all(more >= less for more, less in pairwise(row))
        assert all(left >= resources(balls - 1, down) for down, left in enumerate(row))


def test_a_longer_innings_is_scaled_to_the_table():
    assert (resources(600, 0, 100), resources(300, 2, 100)) == (1000, resources(150, 2))


def test_a_result_needs_five_overs_in_a_t20_and_twenty_in_an_odi():
    assert [fewest_overs(overs) for overs in (3, 10, 20, 50)] == [3, 5, 5, 20]
