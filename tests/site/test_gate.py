"""Who is made to rest, and for how long."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest

from league import rests
from longroom import gate

POST = {"type": "http", "method": "POST", "path": "/", "query_string": b"", "http_version": "1.1", "headers": []}


def seconds_to_post(work, address="192.0.2.1"):
    """Through a gate of its own, as another process has."""

    def page(environ, start_response):
        work()
        start_response("200 OK", [])
        return BytesIO()

    async def receive():
        return {"type": "http.request"}

    began, asked = time.monotonic(), gate.Gate(page, 1)(POST | {"client": (address, 1)}, receive, asyncio.Queue().put)
    with ThreadPoolExecutor(1) as own_thread:  # Playwright may have left a loop running in this one
        own_thread.submit(asyncio.run, asked).result()
    return time.monotonic() - began


def compute():
    until = time.thread_time() + 0.3
    while time.thread_time() < until:
        pass


@pytest.fixture(autouse=True)
def quick_to_tire(monkeypatch):
    monkeypatch.setattr(gate, "HEAVY_SECONDS", 0.1)
    monkeypatch.setattr(rests, "_until", [0.0] * rests.SLOTS)


def test_a_heavy_write_rests_its_sender_in_every_process_and_nobody_else():
    seconds_to_post(compute)
    assert rests.seconds_left(("192.0.2.2", False)) == 0
    left = rests.seconds_left(("192.0.2.1", False))
    assert seconds_to_post(list) >= left - 0.05 > 0


def test_a_write_that_only_waited_for_others_earns_no_rest():
    seconds_to_post(lambda: time.sleep(0.3))
    assert rests.seconds_left(("192.0.2.1", False)) == 0
