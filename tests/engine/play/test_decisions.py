import pytest

from cricket_engine.errors import IllegalMoveError, MalformedMoveError
from cricket_engine.play.decisions import Choose, Quota, Select
from cricket_engine.play.randomness import Dice

THREE = Select(0, "eleven", list("abcdef"), list("abe"), 3, 3, True, [Quota("keepers", "ef", 1, 1)])


def test_malformed_and_illegal_are_different_errors():
    toss = Choose(0, "toss", ["bat", "field"], "bat")
    with pytest.raises(MalformedMoveError):
        toss.check(["bat"])
    with pytest.raises(IllegalMoveError):
        toss.check("bowl")


@pytest.mark.parametrize(
    ("move", "reason"),
    [("ab", "exactly 3, not 2"), ("aae", "only once"), ("abc", "Keepers: pick exactly 1, not 0"), ("aez", "'z'")],
)
def test_a_bad_selection_is_refused_with_its_reason(move, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        THREE.check(list(move))


def test_the_nearest_legal_selection_keeps_what_it_can_in_order():
    assert THREE.nearest(list("dcb")) == list("dbe")


def test_samples_are_legal_and_varied():
    dice = Dice.named(1)
    samples = {tuple(THREE.check(THREE.sample(dice))) for _ in range(200)}
    assert len(samples) > 30
