"""One web server process: uvicorn and the router, on a socket that the supervisor opened."""

import asyncio
import socket
from collections.abc import Sequence

import uvicorn
from django.conf import settings
from django.urls import get_resolver
from django.utils.module_loading import import_string

from config import loading
from config.server import request_log
from config.server.protocol import Connection
from config.server.router import Router

GRACE_SECONDS = 8


class Server(uvicorn.Server):
    def __init__(self, router: Router) -> None:
        config = uvicorn.Config(
            router,
            interface="asgi3",
            http=Connection,
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=bool(settings.TRUSTED_PROXIES),
            forwarded_allow_ips=settings.TRUSTED_PROXIES,
            # Longer than proxies keep a connection, so that it is they who close it.
            timeout_keep_alive=75,
            timeout_graceful_shutdown=GRACE_SECONDS,
        )
        super().__init__(config)
        self._router = router

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        work = [self._router.ping, *map(import_string, settings.SERVER_TASKS)]
        self._tasks = [asyncio.create_task(run()) for run in work]
        for task in self._tasks:
            task.add_done_callback(self._stop)
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for open replies, and a stream would never finish by itself.
        self._router.close()
        # Among them the heartbeat: from here on this process takes no new move.
        for task in self._tasks:
            task.cancel()
        await super().shutdown(sockets)
        request_log.flush()

    def _stop(self, task: asyncio.Task[None]) -> None:
        """Stops the server when a background task ends, so that the supervisor replaces it."""
        self.should_exit = True
        if not task.cancelled():
            task.result()


def main(argv: Sequence[str]) -> int:
    with loading.frozen_imports():
        server = Server(Router())
        get_resolver().check()  # Imports every view now, rather than during the first request.
    server.run([socket.socket(fileno=int(argv[0]))])
    return 0
