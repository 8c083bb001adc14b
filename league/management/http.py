"""uvicorn, with a limit on how long a request's headers may take, and with what live streams need of a server."""

import asyncio
import socket

import h11
import uvicorn
from django.conf import settings
from uvicorn.protocols.http.h11_impl import H11Protocol

from league import streams

HEADER_SECONDS = 30


def serve(listener: socket.socket) -> None:
    config = uvicorn.Config(
        "longroom.asgi:application",
        http=Protocol,
        lifespan="off",
        ws="none",
        log_level="warning",
        timeout_graceful_shutdown=3,
        forwarded_allow_ips=["127.0.0.1", "::1", *settings.PROXIES],
    )
    Server(config).run([listener])


class Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        streams.close_all()
        await super().shutdown(sockets)


class Protocol(H11Protocol):
    _header_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._watch()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        self._watch()
        if self.scope and self.scope["method"] == "GET":
            self.scope[streams.WRITE_NOW] = self._write_now  # type: ignore[literal-required]

    def _write_now(self, body: bytes) -> bool:
        """Add to the open response without a turn of the event loop. False if the client is behind, or has gone."""
        if self.flow.write_paused or self.transport.is_closing():
            return False
        self.transport.write(self.conn.send(h11.Data(body)))
        return True

    def _watch(self) -> None:
        being_served = self.cycle is not None and not self.cycle.response_complete
        if being_served and self._header_timer:
            self._header_timer.cancel()
            self._header_timer = None
        elif not (being_served or self._header_timer):
            self._header_timer = self.loop.call_later(HEADER_SECONDS, self.transport.close)
