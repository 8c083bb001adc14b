"""A match played against a real `longroom serve`, while many sockets watch it."""

import html
import json
import random
import re
import resource
import selectors
import socket
import zlib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from statistics import quantiles
from time import perf_counter, sleep
from typing import Any

import httpx
import psutil

from benchmarks.balance import Row
from benchmarks.speed.sites import NEEDS, SQLITE, cpu_seconds, duration, scratch_site, skipped
from harness.databases import query
from harness.servers import Site, running

MOST_SECONDS, MOST_MEGABYTES = 0.25, 300
MOST_EXTRA = 20  # threads or connections: the pages' pools may still be filling
PATIENCE_SECONDS = 60
END_OF_EVENT = b"\x00\x00\xff\xff\r\n"  # a flush of the gzip stream, and the end of its HTTP chunk


@dataclass
class Outcome:
    delays: list[float] = field(default_factory=list)
    cpu_seconds: float = 0  # the web processes', a move
    megabytes: float = 0
    threads: int = 0
    connections: int = 0

    @property
    def percentile_95(self) -> float:
        return quantiles(self.delays, n=20, method="inclusive")[-1]


def rows(database: str, watchers: int, moves: int) -> Iterator[Row]:
    label = f"A move reaches the last of {watchers:,} watchers, on {database}: 95th percentile of {moves}"
    if skip := skipped(label, *NEEDS[database]):
        yield skip
        return
    with scratch_site(database) as site, running(site):
        _allow_files(watchers + 200)  # once the server has started, since it must see to its own
        (player,) = site.add_users("player")
        alone, crowd = (_watched(site, database, player, count, moves) for count in (1, watchers))
    figure = f"{duration(crowd.percentile_95)}, beside {duration(alone.percentile_95)} for one watcher"
    yield (
        label,
        figure,
        f"{duration(MOST_SECONDS)} or less (0.2.0: 1,000 watchers)",
        crowd.percentile_95 <= MOST_SECONDS,
    )
    yield (
        "The web processes' CPU for a move",
        f"{duration(crowd.cpu_seconds)}, beside {duration(alone.cpu_seconds)}",
        "",
        True,
    )
    for name, many, one in (
        ("threads", crowd.threads, alone.threads),
        ("database connections", crowd.connections, alone.connections),
    ):
        yield (
            f"The web processes' {name}",
            f"{many}, beside {one}",
            f"at most {MOST_EXTRA} more",
            many <= one + MOST_EXTRA,
        )
    figure = f"{crowd.megabytes:.0f} MB, beside {alone.megabytes:.0f} MB"
    yield "The largest web process's memory", figure, f"under {MOST_MEGABYTES} MB", crowd.megabytes < MOST_MEGABYTES


def _watched(site: Site, database: str, player: httpx.Client, watchers: int, moves: int) -> Outcome:
    """Each delay runs from before the move is sent until the last socket has the whole new table."""
    outcome, web, pauses = Outcome(), site.web_processes(), random.Random(1)
    match = player.post("matches/", json={"game": "stumped", "format": "odi", "opponent": "local"}).json()["id"]
    state = player.post(f"matches/{match}/auto-play/", json={"until": "over"}).json()
    page = httpx.get(f"{site.url}/matches/{match}/play/", trust_env=False).text
    with ExitStack() as stack, ThreadPoolExecutor(1) as hand:
        audience = _connect(stack, site.port, re.findall(r'data-stream="([^"]+)"', page)[0], watchers)
        _await_first_table(audience)
        cpu_before = cpu_seconds(web)
        for _ in range(moves):
            sleep(pauses.uniform(0.02, 0.12))  # so that moves fall at every point of the server's polling
            move, start = {"seq": state["seq"], "move": state["decision"]["default"]}, perf_counter()
            reply = hand.submit(player.post, f"matches/{match}/moves/", json=move)
            heard = _next_event(audience)
            outcome.delays.append(perf_counter() - start)
            state = reply.result().raise_for_status().json()
            _check(heard, state)
            outcome.megabytes = max(outcome.megabytes, *(process.memory_info().rss / 1e6 for process in web))
            outcome.threads = max(outcome.threads, sum(process.num_threads() for process in web))
        outcome.cpu_seconds = (cpu_seconds(web) - cpu_before) / moves
        outcome.connections = _connections(site, database, web)
    return outcome


def _connect(stack: ExitStack, port: int, stream: str, watchers: int) -> selectors.BaseSelector:
    audience = stack.enter_context(selectors.DefaultSelector())
    for _ in range(watchers):
        watcher = stack.enter_context(socket.create_connection(("127.0.0.1", port)))
        watcher.sendall(f"GET {stream} HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept-Encoding: gzip\r\n\r\n".encode())
        audience.register(watcher, selectors.EVENT_READ)
    return audience


def _await_first_table(audience: selectors.BaseSelector) -> None:
    """A stream's opening line may come before it."""
    _next_event(audience)
    while ready := audience.select(1):
        for key, _ in ready:
            assert key.fileobj.recv(1 << 16), "The server closed a stream."


def _next_event(audience: selectors.BaseSelector) -> list[bytes]:
    """What each watcher has received, once every one of them has a whole event."""
    heard, waiting = dict.fromkeys(audience.get_map(), b""), set(audience.get_map())
    while waiting:
        ready = audience.select(PATIENCE_SECONDS)
        assert ready, f"{len(waiting)} watchers heard nothing."
        for key, _ in ready:
            received = key.fileobj.recv(1 << 16)
            assert received, "The server closed a stream."
            heard[key.fd] += received
            if heard[key.fd].endswith(END_OF_EVENT):
                waiting.discard(key.fd)
    return list(heard.values())


def _check(heard: list[bytes], state: dict[str, Any]) -> None:
    """Everyone had the table as it stood after this very move, with its score, and had nothing more to fetch."""
    for received in set(heard):
        event = zlib.decompressobj(-zlib.MAX_WBITS).decompress(received.partition(b"\r\n")[2][:-2])
        table = html.unescape(json.loads(event.removeprefix(b"data: "))["html"])
        assert f'data-seq="{state["seq"]}"' in table
        assert all(score in table for score in state["scores"])


def _connections(site: Site, database: str, web: list[psutil.Process]) -> int:
    if database == SQLITE:
        return sum(file.path.endswith(".sqlite3") for process in web for file in process.open_files())
    return query(site.database, "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()")[0]


def _allow_files(count: int) -> None:
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, count), most))
