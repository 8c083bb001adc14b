"""Pages run as WSGI in a small pool of threads; live streams stay on the event loop and hold no thread."""

import sys
from typing import Any

from django.core.wsgi import get_wsgi_application

from longroom.gate import Gate

PAGE_THREADS = 8

pages = Gate(get_wsgi_application(), PAGE_THREADS)
sys.setswitchinterval(0.0003)  # or a quick request would wait 5 ms behind a busy thread after each of its queries

from league import streams, web_threads  # noqa: E402  (they need the apps that the line above loads)
from longroom import waiting  # noqa: E402

web_threads.start()


async def application(scope: Any, receive: Any, send: Any) -> None:
    is_stream = scope["type"] == "http" and scope["path"].startswith(streams.PREFIX)
    if scope["type"] == "http" and waiting.may_wait(scope):
        await waiting.serve(pages, scope, receive, send)
    else:
        await (streams.serve if is_stream else pages)(scope, receive, send)
    if scope.get("method") not in ("GET", "HEAD"):
        streams.look_now()
