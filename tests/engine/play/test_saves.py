"""A snapshot that cannot be played says why."""

import json

import pytest

from cricket_engine.errors import FileError
from cricket_engine.packs.folders import load_pack
from cricket_engine.play.match import SNAPSHOT_VERSION, Match
from cricket_engine.play.series import Series


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"version": SNAPSHOT_VERSION + 1}, "needs a newer Longroom"),
        ({"version": SNAPSHOT_VERSION + 1, "state": "another shape"}, "needs a newer Longroom"),
        ({"state": "another shape"}, "not a saved match of Stumped!"),
        ({"version": "one"}, "not a saved match of Stumped!"),
    ],
)
def test_a_newer_save_is_told_from_a_broken_one(change, reason):
    setup = Series("stumped", load_pack("ipl")).setup
    saved = json.loads(Match.start(setup, 1).dump())
    with pytest.raises(FileError, match=reason):
        Match.load(setup, json.dumps(saved | change))
