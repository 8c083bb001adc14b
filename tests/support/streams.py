"""Listening to a live stream in this process."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from league import streams


def streams_on(text):
    return re.findall(r'stream="([^"]+)"', text)


def hear(address, meanwhile=None):
    """The status, and all that is sent until the first message or, after `meanwhile` has run, the second or the end."""

    async def listen():
        received, sent, heard = asyncio.Queue(), asyncio.Queue(), b""
        stream = asyncio.create_task(streams.serve({"path": address, "headers": []}, received.get, sent.put))
        status, waiting = (await sent.get())["status"], meanwhile
        while (part := await asyncio.wait_for(sent.get(), 20)).get("more_body"):
            heard += part["body"]
            if b"data:" in part["body"]:
                if waiting is None:
                    break
                await asyncio.get_running_loop().run_in_executor(worker, waiting)
                waiting = None
        received.put_nowait({"type": "http.disconnect"})
        await stream
        await asyncio.gather(*streams._pollers)
        return status, heard.decode()

    with ThreadPoolExecutor(1) as worker:
        try:
            return asyncio.run(listen())
        finally:
            for thread in worker, streams._database_thread:
                thread.submit(lambda: connection.close()).result()
