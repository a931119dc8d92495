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
        "id=%s %s %s %s %d %.1fms",
        id_,
        quote(environ["REMOTE_ADDR"], safe=":"),
        method,
        quote(environ["PATH_INFO"][:200], errors="replace"),
        status,
        seconds * 1000,
    )


@cache
def _series(method: str, route: str, status: int) -> tuple[Any, Any]:
    return REQUESTS.labels(method, route, status), REQUEST_SECONDS.labels(route)
