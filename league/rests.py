"""Until when each person's writes must wait after a heavy one. All of `serve`'s processes share this memory."""

import time
import zlib
from typing import Any

SLOTS = 65_536  # two people seldom share one, and then only wait a little longer
_until: Any = [0.0] * SLOTS


def share(memory: Any) -> None:
    global _until
    _until = memory


def begin(person: object, seconds: float) -> None:
    _until[_slot(person)] = time.monotonic() + seconds


def seconds_left(person: object) -> float:
    return max(0.0, float(_until[_slot(person)]) - time.monotonic())


def _slot(person: object) -> int:
    return zlib.crc32(repr(person).encode()) % SLOTS
