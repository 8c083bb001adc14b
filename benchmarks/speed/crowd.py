"""Many people play flat out while two seasons simulate: on release 0.2.0, from git, and then on this code."""

import io
import subprocess
import tarfile
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, takewhile
from statistics import median, quantiles

import httpx

from benchmarks.balance import Row
from benchmarks.speed.playing import timed_moves
from benchmarks.speed.sites import at_most, duration, scratch_site
from cricket_engine.play.registry import all_games
from harness.servers import ROOT, running

BASELINE, BASELINE_COMMIT = "0.2.0", "a97cf28"
PEOPLE, SEASONS = 30, 2
WARMING_SECONDS = 3


def rows(seconds: int) -> Iterator[Row]:
    with tempfile.TemporaryDirectory(prefix="longroom-release-") as release:
        packed = subprocess.run(["git", "archive", BASELINE_COMMIT], cwd=ROOT, capture_output=True, check=True).stdout
        with tarfile.open(fileobj=io.BytesIO(packed)) as files:
            files.extractall(release, filter="data")
        theirs, ours = _crowded(release, seconds), _crowded(str(ROOT), seconds)
    label = f"The median move, with {PEOPLE} people playing and {SEASONS} seasons simulating"
    yield at_most(label, median(ours[0]), median(theirs[0]), f"of {BASELINE}", times=0.5)
    for label, figure in (
        ("The same at the 95th percentile", lambda moves, _: duration(quantiles(moves, n=20)[-1])),
        ("Moves a second", lambda moves, _: f"{len(moves) / seconds:.0f}"),
        ("Fixtures simulated meanwhile", lambda _, fixtures: str(fixtures)),
    ):
        yield label, f"{figure(*ours)}, beside {figure(*theirs)}", "", True


def _crowded(source: str, seconds: int) -> tuple[list[float], int]:
    """How long each move took, and how many fixtures were finished. The seasons are too long to end meanwhile."""
    with scratch_site(PYTHONPATH=source) as site, running(site):
        people = site.add_users(*(f"person{number}" for number in range(PEOPLE)))
        seasons = [_simulating(owner) for owner in people[:SEASONS]]
        begins = time.monotonic() + WARMING_SECONDS

        def play(person: httpx.Client, game: str) -> list[float]:
            moves = takewhile(lambda _: time.monotonic() < begins + seconds, timed_moves(person, game))
            return [took for took in moves if time.monotonic() > begins]

        with ThreadPoolExecutor(PEOPLE) as hands:
            moves = [took for own in hands.map(play, people, cycle(all_games())) for took in own]
        counts = [people[0].get("matches/", params={"season": season}).json()["count"] for season in seasons]
        assert all(people[0].get(f"seasons/{season}/").json()["status"] != "finished" for season in seasons)
    return moves, sum(counts)


def _simulating(owner: httpx.Client) -> int:
    teams = [team["id"] for team in owner.get("teams/").json()["results"]]
    league = {"name": "Long", "game": "stumped", "format": "t20", "teams": teams[:20], "public": True}
    league["competition"] = {"kind": "test-championship", "meetings": 4}
    founded = owner.post("leagues/", json=league).raise_for_status().json()["id"]
    season = owner.get("seasons/", params={"league": founded}).json()["results"][0]["id"]
    owner.post(f"seasons/{season}/simulate/", json={"until": "end"}).raise_for_status()
    return season
