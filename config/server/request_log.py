"""One line and one count for each request. Neither has a header, a query string or a body."""

import asyncio
import logging
import random
import re
from functools import cache
from typing import Any
from urllib.parse import quote

from config.server.bridge import Environ
from config.server.metrics.view import REQUEST_SECONDS, REQUESTS
from config.server.middleware import ROUTE

MAX_DELAY_SECONDS = 0.1
logger = logging.getLogger("eights.request")
_PLAIN_ID = re.compile(r"[\w-]{8,64}", re.ASCII)
_METHODS = frozenset({"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"})
_ids = random.Random()  # An id is no secret, so it is spared a call to the system.
_unlogged: list[tuple[Environ, str, int, float]] = []


def request_id(environ: Environ) -> str:
    """A proxy's or client's own id if it is harmless, so that one id follows the request."""
    given: str = environ.get("HTTP_X_REQUEST_ID", "")
    return given if given and _PLAIN_ID.fullmatch(given) else _ids.randbytes(8).hex()


def record(environ: Environ, id_: str, status: int, seconds: float) -> None:
    _count(environ, status, seconds)
    _log(environ, id_, status, seconds)


def record_soon(environ: Environ, id_: str, status: int, seconds: float) -> None:
    """Like `record`, but lines are written in batches, which saves 3% of a move's time."""
    _count(environ, status, seconds)
    if not _unlogged:
        asyncio.get_running_loop().call_later(MAX_DELAY_SECONDS, flush)
    _unlogged.append((environ, id_, status, seconds))


def flush() -> None:
    lines, _unlogged[:] = _unlogged[:], []
    for line in lines:
        _log(*line)


def record_unread(address: str, status: int) -> str:
    """Records what was refused before it could be read as a request, and gives its id."""
    environ = {"REQUEST_METHOD": "-", "PATH_INFO": "-", "REMOTE_ADDR": address}
    record(environ, id_ := request_id(environ), status, 0)
    return id_


def _count(environ: Environ, status: int, seconds: float) -> None:
    method = environ["REQUEST_METHOD"]
    # Labels come from closed sets, or callers could make up series without end.
    route = environ.get(ROUTE, "other")
    count, timing = _series(method if method in _METHODS else "other", route, status)
    count.inc()
    timing.observe(seconds)


def _log(environ: Environ, id_: str, status: int, seconds: float) -> None:
    logger.info(
        "id=%(id)s %(client)s %(method)s %(path)s %(status)d %(ms).1fms",
        {
            "id": id_,
            "client": quote(environ["REMOTE_ADDR"], safe=":"),
            "method": environ["REQUEST_METHOD"],
            "path": quote(environ["PATH_INFO"][:200], errors="replace"),
            "status": status,
            "ms": round(seconds * 1000, 1),
        },
    )


@cache
def _series(method: str, route: str, status: int) -> tuple[Any, Any]:
    return REQUESTS.labels(method, route, status), REQUEST_SECONDS.labels(route)
