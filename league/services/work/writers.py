"""Sharing SQLite's one write lock. A writer that waits for it only looks now and then whether it is free."""

import threading
import time
from contextlib import AbstractContextManager, nullcontext

from django.db import connection

_queue = threading.RLock()


def in_turn() -> AbstractContextManager[object]:
    """Around a short transaction that many threads make at once, or the unluckiest would wait for seconds."""
    return _queue if _would_wait() else nullcontext()


def let_others_write() -> None:
    """Between the steps of long work."""
    if _would_wait():
        time.sleep(0.05)


def _would_wait() -> bool:
    return connection.vendor == "sqlite" and not connection.in_atomic_block
