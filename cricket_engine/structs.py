"""For the Structs that change on every ball."""

from typing import TypeVar

from msgspec import Struct

StructT = TypeVar("StructT", bound=type[Struct])


def often_changed(struct: StructT) -> StructT:
    """Let Python store the fields itself, which is five times as quick as through msgspec's setter.

    All that setter adds is telling the garbage collector, so this is for a Struct with `gc=False`: one in no cycle.
    """
    assert not struct.__struct_config__.gc
    assert not struct.__struct_config__.frozen
    for name in ("__setattr__", "__delattr__"):
        setattr(struct, name, getattr(object, name))
    return struct
