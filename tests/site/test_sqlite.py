"""What Django's oldest SQLite lacks, what a power cut needs, and how writers share the one lock."""

import fcntl
import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import OperationalError, connection
from django.db.utils import ConnectionHandler

from harness.walk import queries_run
from league.errors import is_outage
from longroom.environment import database
from longroom.sqlite.base import _at_the_head_of_the_queue
from tests.support.fixtures import play_season
from tests.support.matches import Player


def test_nothing_needs_returning(ann, make_league, monkeypatch):
    if connection.vendor == "sqlite":
        monkeypatch.setattr(connection.features, "can_return_columns_from_insert", False)
    with queries_run() as queries:
        assert play_season(make_league(3).seasons.get()).champion
        player = Player(ann)
        player.start()
        player.play_default()
    assert connection.vendor != "sqlite" or not any("RETURNING" in sql for sql in queries)


def test_a_commit_is_on_the_disk_before_it_is_acknowledged(tmp_path, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "")
    assert "synchronous=FULL" in database(tmp_path)["OPTIONS"]["init_command"]


@pytest.fixture
def connect(tmp_path, monkeypatch, django_db_blocker):
    """Connections to a database of the test's own, with the site's settings."""
    monkeypatch.setenv("DATABASE_URL", "")

    def connect(**options):
        settings = database(tmp_path)
        settings["OPTIONS"] |= options
        return closing(ConnectionHandler({"default": settings})["default"])

    with django_db_blocker.unblock():
        with connect() as first:
            first.cursor().execute("CREATE TABLE turns (writer TEXT)")
        yield connect


@pytest.mark.parametrize("around", [(), ("BEGIN IMMEDIATE", "COMMIT")], ids=["one statement", "a transaction"])
def test_a_writer_who_never_pauses_lets_others_in(connect, around):
    writing, done = threading.Event(), threading.Event()

    def keep_writing():
        with connect() as busy, busy.cursor() as cursor:
            while not done.is_set():
                cursor.execute("BEGIN IMMEDIATE")
                cursor.execute("INSERT INTO turns VALUES ('busy')")
                writing.set()
                time.sleep(0.15)
                cursor.execute("COMMIT")

    with ThreadPoolExecutor() as pool, connect(timeout=5) as other, other.cursor() as cursor:
        busy = pool.submit(keep_writing)
        try:
            assert writing.wait(10)
            for sql in (*around[:1], "INSERT INTO turns VALUES ('other')", *around[1:]):
                cursor.execute(sql)
        finally:
            done.set()
        busy.result()
        assert cursor.execute("SELECT writer FROM turns").fetchall().index(("other",)) <= 3


def test_a_queue_behind_a_long_write_gives_up_together(connect):
    def write(_):
        with connect(timeout=1) as waiting, pytest.raises(OperationalError) as refusal:
            waiting.cursor().execute("INSERT INTO turns VALUES ('late')")
        return is_outage(refusal.value)

    with connect() as restoring, ThreadPoolExecutor(12) as pool:
        restoring.cursor().execute("BEGIN IMMEDIATE")
        began = time.monotonic()
        assert all(pool.map(write, range(12)))
        assert time.monotonic() - began < 6


def test_a_copy_of_the_folders_handle_does_not_hold_up_the_queue(tmp_path, monkeypatch):
    """A forked child has such a copy."""
    copies, real_open = [], os.open

    def open_and_copy(*arguments):
        copies.append(os.dup(opened := real_open(*arguments)))
        return opened

    with monkeypatch.context() as patched:
        patched.setattr(os, "open", open_and_copy)
        with _at_the_head_of_the_queue(str(tmp_path / "db"), 1):
            pass
    copies.append(os.open(tmp_path, os.O_RDONLY))
    fcntl.flock(copies[-1], fcntl.LOCK_EX | fcntl.LOCK_NB)  # raises if it is still held
    assert len(copies) == 2
    for one in copies:
        os.close(one)
