"""One line and one count for each request. Neither has a header, a query string or a body."""

import logging
import re
import secrets
from functools import cache
from typing import Any
from urllib.parse import quote

from config.http.bridge import Environ
from config.http.metrics import REQUEST_SECONDS, REQUESTS
from config.http.middleware import ROUTE

logger = logging.getLogger("eights.request")
_PLAIN_ID = re.compile(r"[\w-]{8,64}", re.ASCII)
_METHODS = frozenset({"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"})


def request_id(environ: Environ) -> str:
    """A proxy's or client's own id if it is harmless, so that one id follows the request."""
    given: str = environ.get("HTTP_X_REQUEST_ID", "")
    return given if given and _PLAIN_ID.fullmatch(given) else secrets.token_hex(8)


def record(environ: Environ, id_: str, status: int, seconds: float) -> None:
    method = environ["REQUEST_METHOD"]
    # Labels come from closed sets, or callers could make up series without end.
    count, timing = _series(
        method if method in _METHODS else "other", environ.get(ROUTE, "other"), status
    )
    count.inc()
    timing.observe(seconds)
    logger.info(
        "id=%(id)s %(client)s %(method)s %(path)s %(status)d %(ms).1fms",
        {
            "id": id_,
            "client": quote(environ["REMOTE_ADDR"], safe=":"),
            "method": method,
            "path": quote(environ["PATH_INFO"][:200], errors="replace"),
            "status": status,
            "ms": round(seconds * 1000, 1),
        },
    )


def record_unread(address: str, status: int) -> str:
    """For what was refused before it could be read as a request. Gives its id."""
    environ = {"REQUEST_METHOD": "-", "PATH_INFO": "-", "REMOTE_ADDR": address}
    record(environ, id_ := request_id(environ), status, 0)
    return id_


@cache
def _series(method: str, route: str, status: int) -> tuple[Any, Any]:
    return REQUESTS.labels(method, route, status), REQUEST_SECONDS.labels(route)
