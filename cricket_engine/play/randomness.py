"""Seeded randomness that is the same on every Python, and that can be saved in mid-match."""

import secrets
import struct
from bisect import bisect
from collections.abc import Mapping, Sequence
from functools import lru_cache
from hashlib import sha256, shake_256
from itertools import accumulate
from typing import TypeVar

from msgspec import Struct

from cricket_engine.structs import often_changed

T = TypeVar("T")

_BLOCK = struct.Struct("<16I")
_UNUSED_SHAKE = shake_256()  # copying one is quicker than asking OpenSSL for another
_TWO = struct.pack("<d", 2.0)


def new_seed() -> str:
    return secrets.token_hex(16)


def derive_seed(seed: int | str, *names: int | str) -> str:
    """A 128-bit seed for one named purpose. It tells nothing about `seed`."""
    return sha256("/".join(map(str, (seed, *names))).encode()).hexdigest()[:32]


def commitment(seed: str) -> str:
    """The hash that is shown before a match, so that its seed can be checked afterwards."""
    return sha256(seed.encode()).hexdigest()


@often_changed
class Dice(Struct, gc=False):
    """One named stream. It hashes once for each shuffle or block of rolls, since a hash per roll is slow."""

    key: str
    blocks: int = 0
    pool: list[int] = []

    @classmethod
    def named(cls, seed: int | str, *names: int | str) -> "Dice":
        return cls(derive_seed(seed, *names))

    def below(self, limit: int) -> int:
        """0 to `limit` - 1."""
        return (self.pool or self._refill()).pop() * limit >> 32

    def roll(self, sides: int = 6) -> int:
        return ((self.pool or self._refill()).pop() * sides >> 32) + 1

    def fraction(self) -> float:
        """At least 0 and less than 1."""
        return (self.pool or self._refill()).pop() * 2.0**-32

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def weighted(self, weights: Mapping[T, float]) -> T:
        bounds = list(accumulate(weights.values()))
        return list(weights)[bisect(bounds, self.fraction() * bounds[-1])]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return [items[place] for place in self.permutation(len(items))]

    def permutation(self, size: int) -> list[int]:
        """The places in order of a 32-bit number drawn for each."""
        # Floats sort fastest, and the quickest way to make them is to write each number into the digits of a 2.0.
        drawn, (blank, as_floats, places) = self._bytes(4 * size), _blank_floats(size)
        floats = bytearray(blank)
        floats[0::8], floats[1::8], floats[2::8], floats[3::8] = drawn[0::4], drawn[1::4], drawn[2::4], drawn[3::4]
        return sorted(places, key=list(as_floats.unpack(floats)).__getitem__)

    def _refill(self) -> list[int]:
        self.pool = list(_BLOCK.unpack(self._bytes(_BLOCK.size)))
        return self.pool

    def _bytes(self, size: int) -> bytes:
        self.blocks += 1
        shake = _UNUSED_SHAKE.copy()
        shake.update(f"{self.key}/{self.blocks}".encode())
        return shake.digest(size)


@lru_cache(maxsize=16)
def _blank_floats(size: int) -> tuple[bytes, struct.Struct, tuple[int, ...]]:
    return _TWO * size, struct.Struct(f"<{size}d"), tuple(range(size))
