"""Stands between the network and the page threads, so that neither a slow client nor a greedy one can hold them.

A request's whole body is read before a thread is given to it, and its whole answer is taken from the thread before
any is sent. Each person has a lane of their own, in which their requests wait for each other.
"""

import asyncio
import json
import re
import time
from collections import Counter, OrderedDict
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from contextvars import copy_context
from tempfile import SpooledTemporaryFile
from typing import IO, Any, cast
from weakref import WeakValueDictionary

from a2wsgi.wsgi import build_environ
from django.core.handlers.wsgi import WSGIHandler

from league import rests

MEGABYTE = 1_000_000
USUAL_LIMIT = 2_621_440
# By route: the most that its body may be, with room for a form's other fields.
LIMITS = [
    (re.compile(r"/imports?/(cricsheet|league)/$"), 225 * MEGABYTE),
    (re.compile(r"/imports?/|/components/$"), 25 * MEGABYTE),
]
MOST_SPOOLED = 1000 * MEGABYTE  # of all large bodies at once
SILENT_SECONDS, SLOWEST_BYTES_A_SECOND = 30, 1000
READS_AT_ONCE, WRITES_AT_ONCE, MOST_WAITING = 2, 1, 500  # for each person
# After a heavy request a lane rests, and for longer if more are waiting in it, so that others get the database.
# One that took long but used little CPU was only held up by others, and earns no rest.
HEAVY_SECONDS, HEAVY_CPU_SECONDS, LONGEST_REST = 0.7, 0.1, 8
_IN_MEMORY, _CHUNK, _MOST_KNOWN = 256 * 1024, 64 * 1024, 20_000
_SESSION = re.compile(rb"sessionid=(\w+)")

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[Any]]
Send = Callable[[Any], Awaitable[None]]


class TurnedAwayError(Exception):
    """With a status, the API's code for it, and a message."""


class Gate:
    def __init__(self, pages: WSGIHandler, threads: int) -> None:
        self._pages, self._threads = pages, ThreadPoolExecutor(threads, "pages")
        self._people: OrderedDict[bytes, int] = OrderedDict()  # by credential, once Django has vouched for it
        self._lanes: WeakValueDictionary[object, asyncio.Semaphore] = WeakValueDictionary()
        self._waiting: Counter[object] = Counter()
        self._spooled = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with SpooledTemporaryFile(_IN_MEMORY) as body, SpooledTemporaryFile(_IN_MEMORY) as answer:
            try:
                await self._read(scope, receive, body)
                start = await self._in_turn(scope, body, answer)
            except ConnectionError:
                return
            except TurnedAwayError as refusal:
                start = _refuse(scope, answer, *refusal.args)
            await send(start)
            answer.seek(0)
            with suppress(TimeoutError):
                while len(chunk := answer.read(_CHUNK)) == _CHUNK:
                    async with asyncio.timeout(4 * SILENT_SECONDS):
                        await send({"type": "http.response.body", "body": chunk, "more_body": True})
                await send({"type": "http.response.body", "body": chunk})

    async def _read(self, scope: Scope, receive: Receive, body: IO[bytes]) -> None:
        """Django needs a Content-Length, and a chunked body has none until it has been counted."""
        headers, limit = dict(scope["headers"]), next((most for path, most in LIMITS if path.search(scope["path"])), 0)
        limit = limit or USUAL_LIMIT
        too_large = TurnedAwayError(413, "too_large", f"This request can be at most {limit / MEGABYTE:.1f} MB.")
        if int(headers.get(b"content-length", 0)) > limit:
            raise too_large
        began, more, counted = asyncio.get_running_loop().time(), True, 0
        try:
            while more:
                last_chance = began + SILENT_SECONDS + body.tell() / SLOWEST_BYTES_A_SECOND
                async with asyncio.timeout_at(last_chance), asyncio.timeout(SILENT_SECONDS):
                    message = await receive()
                if message["type"] != "http.request":
                    raise ConnectionError
                more, written = message.get("more_body", False), body.write(message.get("body", b""))
                counted, self._spooled = counted + written, self._spooled + written
                if counted > limit:
                    raise too_large
                if counted > USUAL_LIMIT and self._spooled > MOST_SPOOLED:
                    raise TurnedAwayError(503, "unavailable", "Too many files are arriving at once. Try again soon.")
        except TimeoutError:
            raise TurnedAwayError(408, "timeout", "The request stopped arriving. Nothing was changed.") from None
        except OSError as error:
            if isinstance(error, ConnectionError):
                raise
            raise TurnedAwayError(503, "unavailable", "The site's disk is full. Nothing was changed.") from None
        finally:
            self._spooled -= counted
        if b"transfer-encoding" in headers:
            others = [pair for pair in scope["headers"] if pair[0] not in (b"transfer-encoding", b"content-length")]
            scope["headers"] = [*others, (b"content-length", str(counted).encode())]
        body.seek(0)

    async def _in_turn(self, scope: Scope, body: IO[bytes], answer: IO[bytes]) -> Any:
        if scope["path"].startswith(("/static/", "/healthz")):
            return await self._run(scope, body, answer)
        headers = dict(scope["headers"])
        session = _SESSION.search(headers.get(b"cookie", b""))
        credential = headers.get(b"authorization") or (session[1] if session else b"")
        reads = scope["method"] in ("GET", "HEAD")
        name = self._people.get(credential) or (scope.get("client") or ("",))[0], reads
        if self._waiting[name] >= MOST_WAITING:
            raise TurnedAwayError(429, "throttled", "Too many of your requests are waiting. Send fewer at once.")
        lane = self._lanes.setdefault(name, asyncio.Semaphore(READS_AT_ONCE if reads else WRITES_AT_ONCE))
        self._waiting[name] += 1
        try:
            await lane.acquire()
            began = (loop := asyncio.get_running_loop()).time()
            try:
                while left := rests.seconds_left(name):  # one that began in another process
                    await asyncio.sleep(left)
                    began = loop.time()
                start = await self._run(scope, body, answer)
            finally:
                took = loop.time() - began
                rest = min(took * (4 if self._waiting[name] > 1 else 1), LONGEST_REST)
                heavy = took > HEAVY_SECONDS and scope.get("cpu seconds", 0) > HEAVY_CPU_SECONDS
                loop.call_later(rest if heavy else 0, lane.release)
                if heavy and not reads:
                    rests.begin(name, rest)
        finally:
            self._waiting[name] -= 1
            if not self._waiting[name]:
                del self._waiting[name]
        if credential and scope.get("person"):
            self._people[credential] = scope["person"]
            self._people.move_to_end(credential)
            if len(self._people) > _MOST_KNOWN:
                self._people.popitem(last=False)
        return start

    async def _run(self, scope: Any, body: Any, answer: IO[bytes]) -> Any:
        """The thread reads and writes the files itself, so it never has to wait for the event loop."""
        start: dict[str, Any] = {"type": "http.response.start"}

        def begin(status: str, headers: list[tuple[str, str]], error: object = None) -> Any:
            start["status"] = int(status[:3])
            start["headers"] = [
                (name.lower().encode("latin1"), text.strip().encode("latin1")) for name, text in headers
            ]

        def respond() -> None:
            began = time.thread_time()
            with closing(self._pages(dict(build_environ(scope, body)), begin)) as response:
                for chunk in cast(Iterable[bytes], response):
                    answer.write(chunk)
            scope["cpu seconds"] = time.thread_time() - began

        await asyncio.get_running_loop().run_in_executor(self._threads, copy_context().run, respond)
        return start


def _refuse(scope: Scope, answer: IO[bytes], status: int, code: str, message: str) -> Any:
    for_a_program = scope["path"].startswith("/api/")
    text = json.dumps({"error": {"code": code, "message": message, "fields": {}}}) if for_a_program else message
    length = answer.write(text.encode())
    kind = b"application/json" if for_a_program else b"text/plain; charset=utf-8"
    headers = [(b"content-type", kind), (b"content-length", str(length).encode())]
    # After a refusal for size the connection stays, or a client that is still sending would never read it.
    hanging_up = [(b"connection", b"close")] if status == 408 else []
    return {"type": "http.response.start", "status": status, "headers": headers + hanging_up}
