"""Pages run as WSGI in a small pool of threads; live streams stay on the event loop and hold no thread."""

from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

PAGE_THREADS = 8

pages = WSGIMiddleware(get_wsgi_application(), workers=PAGE_THREADS)  # type: ignore[arg-type]

from league import streams  # noqa: E402  (it needs the apps that the line above loads)


async def application(scope: Any, receive: Any, send: Any) -> None:
    is_stream = scope["type"] == "http" and scope["path"].startswith(streams.PREFIX)
    await (streams.serve if is_stream else pages)(scope, receive, send)
    if scope.get("method") not in ("GET", "HEAD"):
        streams.look_now()
