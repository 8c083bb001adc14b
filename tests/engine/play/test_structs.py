import msgspec
import pytest

from cricket_engine.play.crease import Crease


def test_an_often_changed_struct_is_still_a_struct():
    crease = Crease(["C"], "A", "B")
    crease.ball, crease.waiting = 3, ["D"]
    assert msgspec.json.decode(msgspec.json.encode(crease), type=Crease) == Crease(["D"], "A", "B", ball=3)
    with pytest.raises(AttributeError):
        crease.umpire = "Bird"
