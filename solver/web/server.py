"""Runs the application on uvicorn."""

import socket
from collections.abc import Callable, Sequence

import uvicorn

from solver.web.app import create_app
from solver.web.limits import Limits
from solver.web.searches import Searches


class Server(uvicorn.Server):
    def __init__(self, limits: Limits, origins: Sequence[str], ready: Callable[[], None]) -> None:
        self._searches = Searches(limits)
        self._ready = ready
        app = create_app(self._searches, limits, origins)
        super().__init__(
            uvicorn.Config(
                app, log_level="warning", lifespan="off", ws="none", timeout_graceful_shutdown=5
            )
        )

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._searches.close()  # Uvicorn waits for open requests, so their searches must end.
        await super().shutdown(sockets)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family)
    # Connections inherit this. Without it an answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
