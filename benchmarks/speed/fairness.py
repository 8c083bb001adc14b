"""One person does the worst that the limits allow, while another plays a match and has one fixture simulated."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import count
from statistics import quantiles

import httpx

from benchmarks.balance import Row
from benchmarks.speed.playing import timed_moves
from benchmarks.speed.sites import POSTGRESQL, SQLITE, duration, scratch_site, skipped
from harness.servers import Site, own_queue, wait_until

READERS = 8
MOST_MEGABYTES = 600


def rows(seconds: int) -> Iterator[Row]:
    for database in SQLITE, POSTGRESQL:
        needs = ("SERVICES_DATABASE_URL", "SERVICES_REDIS_URL") if database == POSTGRESQL else ()
        if skip := skipped(f"One person's worst, on {database}", *needs):
            yield skip
            continue
        with ExitStack() as stack:
            queue = stack.enter_context(own_queue()) if needs else {}
            site = stack.enter_context(scratch_site(database, **queue)).start()
            if needs:
                site.start_worker()
                site.start_beat()
            yield from _measure(site, database, seconds)


def _measure(site: Site, database: str, seconds: int) -> Iterator[Row]:
    (hog, player), (administrator,) = site.add_users("hog", "player"), site.add_users("owner", administrator=True)
    teams = [team["id"] for team in hog.get("teams/").json()["results"]]
    largest = {"name": "Largest", "game": "stumped", "format": "t20", "teams": teams[:32], "round_days": [0]}
    largest["competition"] = {"kind": "test-championship", "meetings": 9}
    league = hog.post("leagues/", json=largest).raise_for_status().json()["id"]
    season = hog.get("seasons/", params={"league": league}).json()["results"][0]["id"]
    own = player.post("leagues/", json={"name": "Own", "game": "stumped", "teams": teams[:10]}).json()["id"]
    own_season = player.get("seasons/", params={"league": own}).json()["results"][0]["id"]
    fixtures = iter(player.get(f"seasons/{own_season}/fixtures/").json()["results"])
    file = administrator.get("leagues/1/league.zip").content
    hog.post(f"seasons/{season}/simulate/", json={"until": "end"}).raise_for_status()

    stop, answers = threading.Event(), set()
    work: list[Callable[[], httpx.Response]] = [
        *[lambda: hog.get(f"{site.url}/leagues/{league}/calendar.ics", timeout=300)] * READERS,
        lambda: hog.post("leagues/", json=largest),
        lambda: hog.patch(f"leagues/{league}/", json={"round_days": [9] * 600_000}),
    ]

    def keep_on(request: Callable[[], httpx.Response]) -> None:
        while not stop.is_set():
            answers.add(request().status_code)

    threads = [threading.Thread(target=keep_on, args=[request], daemon=True) for request in work]
    for thread in threads:
        thread.start()
    for _ in range(5):
        administrator.post("imports/league/", files={"file": ("league.zip", file)}).raise_for_status()
    web, moves, waits, memory = site.web_processes(), [], [], 0
    ends, turns = time.monotonic() + seconds, timed_moves(player, "stumped")
    for turn in count():
        moves.append(next(turns))
        memory = max(memory, *(process.memory_info().rss for process in web))
        if turn % 25 == 0 and len(waits) < 40:
            waits.append(_wait_for_one(player, next(fixtures)["id"]))
        if time.monotonic() > ends or memory > 3 * MOST_MEGABYTES * 10**6:
            break
    stop.set()
    for thread in threads:
        thread.join()
    slow = quantiles(moves, n=20)[-1]
    figure = f"{duration(slow)}; the slowest of {len(moves)} took {duration(max(moves))}"
    yield f"Another's move at the 95th percentile, on {database}", figure, "under 1 s", slow < 1 and max(answers) < 500
    yield "The longest that another's fixture waited", duration(max(waits)), "under 5 s", max(waits) < 5
    yield (
        "The largest web process's memory",
        f"{memory // 10**6} MB",
        f"under {MOST_MEGABYTES} MB",
        memory < MOST_MEGABYTES * 10**6,
    )


def _wait_for_one(player: httpx.Client, fixture: int) -> float:
    began = time.monotonic()
    player.post(f"fixtures/{fixture}/simulate/").raise_for_status()
    wait_until(lambda: player.get(f"fixtures/{fixture}/").json()["status"] == "finished", 300, "the fixture")
    return time.monotonic() - began
