"""Django's SQLite backend, with a queue for the one write lock.

SQLite's own waiters only look now and then whether the lock is free, so whoever writes again at once keeps it.
Here only the head of a queue asks for the lock, and leaves the queue on getting it. A second write goes to the back.
"""

import os
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base

_TAKES_THE_LOCK = ("BEGIN IMMEDIATE", "INSERT", "UPDATE", "DELETE")


class DatabaseWrapper(base.DatabaseWrapper):
    def create_cursor(self, name: str | None = None) -> Any:
        cursor = self.connection.cursor(factory=_Cursor)
        cursor.settings = self.settings_dict
        return cursor


class _Cursor(base.SQLiteCursorWrapper):
    settings: dict[str, Any]

    def execute(self, query: str, params: Any = None) -> Any:
        if self.connection.in_transaction or not query.startswith(_TAKES_THE_LOCK):
            return super().execute(query, params)
        with _at_the_head_of_the_queue(self.settings["NAME"], self.settings["OPTIONS"]["timeout"]):
            return super().execute(query, params)


@contextmanager
def _at_the_head_of_the_queue(database: str, most_seconds: float) -> Iterator[None]:
    if sys.platform == "win32":  # which has no flock
        yield
        return
    import fcntl

    # The folder, since closing the database's own file would drop SQLite's locks on it.
    began, folder = time.monotonic(), os.open(Path(database).parent, os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        if time.monotonic() - began > most_seconds:  # or everyone in the queue would wait that long again, in turn
            raise sqlite3.OperationalError("database is locked")
        yield
    finally:
        fcntl.flock(folder, fcntl.LOCK_UN)  # closing is not enough, if another thread has forked meanwhile
        os.close(folder)
