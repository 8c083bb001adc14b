"""Server-Sent Events as a bare ASGI handler, since a Django view would hold a thread and a connection per watcher.

One thread for the whole process polls the versions of the channels being watched. That works alike on SQLite and
PostgreSQL, across processes, and while Redis is down.
"""

import asyncio
import gzip
import json
import logging
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import lru_cache
from time import monotonic
from typing import Any

from django.db import DatabaseError, close_old_connections

from league.live import PREFIX, Ticket, read_ticket
from league.models import Channel
from league.services.people import access
from league.views.play.table import public_table

__all__ = ["PREFIX", "WRITE_NOW", "close_all", "look_now", "next_change", "serve"]
logger = logging.getLogger(__name__)

POLL_SECONDS = 0.05
LEAST_PAUSE_SECONDS = 0.02  # however many changes there are
HEARTBEAT_SECONDS = 20
HEARTBEAT = b":\n\n"
WRITE_NOW = "write now"  # in a scope: the server's way to add to a response without waking its task
GZIP_HEADER = gzip.compress(b"", mtime=0)[:10]
PUBLIC_HTML: dict[str, Callable[[int], str | None]] = {"match": public_table}
HEADERS = [(b"content-type", b"text/event-stream"), (b"cache-control", b"no-store"), (b"x-accel-buffering", b"no")]

# Watchers of something public share one topic, with no viewer. Anything private has a topic for each viewer.
Topic = Ticket


@dataclass(eq=False)
class Watcher:
    wake: asyncio.Event = field(default_factory=asyncio.Event)
    gone: bool = False
    sent: bytes = b""  # the latest message
    compressed: bool = False
    write_now: Callable[[bytes], bool] | None = None  # while its task has nothing in hand

    def body(self, message: bytes) -> bytes:
        body = HEARTBEAT if message is self.sent else message
        return _deflated(body) if self.compressed else body

    def tell(self, message: bytes) -> None:
        """Waking a task costs more than the writing, so that is left for a watcher who is behind."""
        if self.write_now and self.write_now(self.body(message)):
            self.sent = message
        else:
            self.wake.set()

    def leave(self) -> None:
        self.gone, self.write_now = True, None
        self.wake.set()


@dataclass
class Audience:
    """A slow watcher skips to the latest message, so nothing queues up for them."""

    watchers: set[Watcher] = field(default_factory=set)
    version: int = -1
    message: bytes = b""
    woken: float = field(default_factory=monotonic)

    def wake(self) -> None:
        self.woken = monotonic()
        for watcher in self.watchers:
            watcher.tell(self.message)

    def dismiss(self) -> None:
        self.message = b""
        for watcher in self.watchers:
            watcher.leave()


_audiences: defaultdict[Topic, Audience] = defaultdict(Audience)
_pollers: dict[asyncio.Task[None], asyncio.Event] = {}  # one at most, with the event that hurries it
_database_thread = ThreadPoolExecutor(1, "streams")


async def serve(scope: Any, receive: Any, send: Any) -> None:
    topic = read_ticket(scope["path"].removeprefix(PREFIX))
    if topic is not None and (shared := topic._replace(viewer_id=0)) in _audiences and _audiences[shared].message:
        topic = shared
    elif topic is not None:
        topic = await asyncio.get_running_loop().run_in_executor(_database_thread, _admit, topic)
    if topic is None:
        await send({"type": "http.response.start", "status": 403, "headers": []})
        await send({"type": "http.response.body", "body": b"This stream has expired. Reload the page."})
        return
    with _watching(topic, receive) as (audience, watcher):
        watcher.compressed = topic.with_html and b"gzip" in dict(scope["headers"]).get(b"accept-encoding", b"")
        encoding = [(b"content-encoding", b"gzip")] if watcher.compressed else []
        await send({"type": "http.response.start", "status": 200, "headers": HEADERS + encoding})
        await _stream(send, scope.get(WRITE_NOW), audience, watcher)


async def next_change(topic: Topic, version: int, seconds: float, receive: Any) -> bool:
    """Wait until a channel passes this version, or the time is up. False if the watcher has left or been dismissed."""
    with _watching(topic, receive) as (audience, watcher), suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while audience.version <= version and not watcher.gone:
                await watcher.wake.wait()
                watcher.wake.clear()
    return not watcher.gone


@contextmanager
def _watching(topic: Topic, receive: Any) -> Iterator[tuple[Audience, Watcher]]:
    watcher, audience = Watcher(), _audiences[topic]
    audience.watchers.add(watcher)
    if not _pollers:
        hurry = asyncio.Event()
        _pollers[asyncio.create_task(_poll(hurry))] = hurry
    departure = asyncio.create_task(_await_departure(receive, watcher))
    try:
        yield audience, watcher
    finally:
        departure.cancel()
        audience.watchers.discard(watcher)
        if not audience.watchers:
            del _audiences[topic]


def look_now() -> None:
    """This process may have changed something, so its watchers need not wait for the next poll."""
    for hurry in _pollers.values():
        hurry.set()


def close_all() -> None:
    """End every stream, since a server waits for open responses before it stops."""
    for audience in _audiences.values():
        audience.dismiss()


def _admit(ticket: Ticket) -> Topic | None:
    try:
        topics = ticket._replace(viewer_id=0), ticket._replace(with_html=False)
        return next((topic for topic in topics if access.may_watch(topic.viewer_id, topic.channel)), None)
    except DatabaseError:
        return None  # the page polls until its stream can connect
    finally:
        close_old_connections()


async def _stream(send: Any, write_now: Callable[[bytes], bool] | None, audience: Audience, watcher: Watcher) -> None:
    watcher.sent, body = audience.message, b"retry: 1000\n\n" + audience.message
    if watcher.compressed:
        body = GZIP_HEADER + _deflated(body)
    while not watcher.gone:
        await send({"type": "http.response.body", "body": body, "more_body": True})
        watcher.write_now = None if watcher.gone else write_now
        await watcher.wake.wait()
        watcher.wake.clear()
        watcher.write_now, body, watcher.sent = None, watcher.body(audience.message), audience.message
    await send({"type": "http.response.body", "body": b""})


@lru_cache(maxsize=16)
def _deflated(body: bytes) -> bytes:
    """A piece that refers to no earlier one, so that the same bytes continue every watcher's gzip stream."""
    packer = zlib.compressobj(wbits=-zlib.MAX_WBITS)
    return packer.compress(body) + packer.flush(zlib.Z_FULL_FLUSH)


async def _await_departure(receive: Any, watcher: Watcher) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    watcher.leave()


async def _poll(hurry: asyncio.Event) -> None:
    loop = asyncio.get_running_loop()
    try:
        while _audiences:
            hurry.clear()
            known = {topic: audience.version for topic, audience in _audiences.items()}
            news = await loop.run_in_executor(_database_thread, _news, known)
            for topic, audience in _audiences.items():
                if topic in news:
                    audience.version, audience.message = news[topic]
                    if not audience.message:
                        audience.dismiss()
                if topic in news or monotonic() > audience.woken + HEARTBEAT_SECONDS:
                    audience.wake()
            await asyncio.sleep(LEAST_PAUSE_SECONDS)
            with suppress(TimeoutError):
                await asyncio.wait_for(hurry.wait(), POLL_SECONDS - LEAST_PAUSE_SECONDS)
    finally:
        _pollers.clear()


def _news(known: dict[Topic, int]) -> dict[Topic, tuple[int, bytes]]:
    try:
        versions = dict(Channel.objects.filter(name__in={name for name, *_ in known}).values_list("name", "version"))
        latest = {topic: versions.get(topic.channel, 0) for topic in known}
        return {topic: (now, _message(topic, now)) for topic, now in latest.items() if now != known[topic]}
    except Exception as error:
        logger.warning("Live updates are waiting for the database: %s", error)
        return {}
    finally:
        close_old_connections()


def _message(topic: Topic, version: int) -> bytes:
    """Empty if its watchers have lost the right to it, which is asked again at every change."""
    (channel, with_html, viewer_id), html = topic, None
    if not access.may_watch(viewer_id, channel):
        return b""
    if with_html:
        kind, _, subject = channel.partition(":")
        try:
            html = PUBLIC_HTML[kind](int(subject))
        except Exception:
            logger.exception("Could not render %s; its watchers will fetch it themselves", channel)
    return f"data: {json.dumps({'version': version, 'html': html})}\n\n".encode()
