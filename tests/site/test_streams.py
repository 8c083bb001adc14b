import asyncio
from concurrent.futures import ThreadPoolExecutor

from league import live, streams


def watching(monkeypatch, versions, script):
    """Run `script(next_body)` beside one open stream, whose channel is at the last of `versions`."""

    def news(known):
        return {topic: (versions[-1], b"version %d" % versions[-1]) for topic in known if known[topic] != versions[-1]}

    async def run():
        sent, received = asyncio.Queue(), asyncio.Queue()
        stream = asyncio.create_task(
            streams.serve({"path": live.Watch("match:1", 0).stream(0), "headers": []}, received.get, sent.put)
        )

        async def next_body():
            return (await asyncio.wait_for(sent.get(), 10)).get("body")

        assert [await next_body() for _ in range(3)] == [None, b"retry: 1000\n\n", b"version 1"]
        await script(next_body)
        await received.put({"type": "http.disconnect"})
        await stream
        assert not streams._audiences

    monkeypatch.setattr(streams, "_news", news)
    monkeypatch.setattr(streams, "_admit", lambda ticket: ticket)
    with ThreadPoolExecutor(1) as own_thread:  # Playwright may have left a loop running in this one
        own_thread.submit(asyncio.run, run()).result()


def test_a_change_in_this_process_does_not_wait_for_the_poll(monkeypatch):
    async def script(next_body):
        versions.append(2)
        streams.look_now()
        assert await next_body() == b"version 2"

    monkeypatch.setattr(streams, "POLL_SECONDS", 3600)
    watching(monkeypatch, versions := [1], script)


def test_a_quiet_stream_gets_heartbeats_and_not_its_last_message_again(monkeypatch):
    async def script(next_body):
        assert await next_body() == streams.HEARTBEAT

    monkeypatch.setattr(streams, "HEARTBEAT_SECONDS", 0)
    watching(monkeypatch, [1], script)
