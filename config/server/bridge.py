"""Carries one request from ASGI to Django's WSGI handler, and its reply back."""

import io
import re
import sys
from typing import Any, NamedTuple

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.http import HttpResponseBase
from django.utils import translation

from config.api.fast_path import Condition, condition_of
from config.api.problems import Problem
from config.api.streaming import EventStream, LongPoll, Message, Receive, Subscription
from config.languages import negotiation

_NOT_A_BOUNDARY = re.compile(r";(?! *boundary=)[^;]*")
Environ = dict[str, Any]


class Disconnected(Exception):
    pass


class Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes
    subscription: Subscription | None = None
    wait: float | None = None  # Set for a long poll.
    condition: Condition | None = None  # Set for a provisional reply.


def environ_of(scope: Message) -> Environ:
    host, port = scope.get("server") or ("localhost", 0)
    environ: Environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": (scope.get("client") or ("",))[0],
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
    }
    for raw_name, raw_value in scope["headers"]:
        # With an underscore, one header could pose as another once dashes are translated.
        if b"_" in raw_name:
            continue
        name = raw_name.decode("latin-1").upper().replace("-", "_")
        if name not in ("CONTENT_LENGTH", "CONTENT_TYPE"):
            name = f"HTTP_{name}"
        value = raw_value.decode("latin-1")
        joint = "; " if name == "HTTP_COOKIE" else ","
        environ[name] = environ[name] + joint + value if name in environ else value
    # Django would decode the query string in whatever charset the body claims, real or not.
    environ["CONTENT_TYPE"] = _NOT_A_BOUNDARY.sub("", environ.get("CONTENT_TYPE", ""))
    return environ


def route_of(environ: Environ) -> str:
    return f"{environ['REQUEST_METHOD']} {environ['PATH_INFO']}"


async def read_body(environ: Environ, receive: Receive) -> bytes:
    """Reads the body, unless it is too large: then Django sees its length, and refuses it."""
    most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    declared = int(environ.get("CONTENT_LENGTH", 0))
    if declared > most or not (declared or "HTTP_TRANSFER_ENCODING" in environ):
        return b""
    body, more = b"", True
    # The connection itself gives up on a body that is too slow: see config.server.protocol.
    while more and len(body) <= most:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise Disconnected
        body, more = body + message["body"], message["more_body"]
    environ["CONTENT_LENGTH"] = str(len(body))
    return body if len(body) <= most else b""


def call(handler: WSGIHandler, environ: Environ, body: bytes) -> Answer:
    """Django's answer to a request. It sends no request signals: the pool tends connections."""
    environ["wsgi.input"] = io.BytesIO(body)
    request = WSGIRequest(environ)
    request._body = body  # It is read and within the limit, so Django need not do either again.
    response = handler.get_response(request)
    try:
        if isinstance(response, EventStream) and environ["REQUEST_METHOD"] == "HEAD":
            return Answer(response.status_code, _headers(response), b"")  # A stream has no length.
        return answer_of(response)
    finally:
        if response.streaming:  # A static file.
            response.close()


def refusal(problem: Problem, environ: Environ) -> Answer:
    """Refuses a request without Django. It has CORS headers, or a browser would hide why."""
    with translation.override(negotiation.asked_for(environ), deactivate=True):
        response = problem.response()
    response["Access-Control-Allow-Origin"] = "*"
    response["Access-Control-Expose-Headers"] = ", ".join(settings.CORS_EXPOSE_HEADERS)
    return answer_of(response)


def answer_of(response: HttpResponseBase) -> Answer:
    status, headers, body = response.status_code, _headers(response), b"".join(response)
    if isinstance(response, LongPoll):
        return Answer(status, headers, body, response.subscription, response.seconds)
    if isinstance(response, EventStream) and response.subscription:
        return Answer(status, headers, body, response.subscription)
    if status not in (204, 304) and "content-length" not in response.headers._store:
        headers.append((b"Content-Length", b"%d" % len(body)))
    return Answer(status, headers, body, condition=condition_of(response))


def _headers(response: HttpResponseBase) -> list[tuple[bytes, bytes]]:
    pairs = response.headers._store.values()  # `items` is slow.
    headers = [(name.encode(), value.encode("latin-1")) for name, value in pairs]
    for cookie in response.cookies.values():
        headers.append((b"Set-Cookie", cookie.OutputString().encode()))
    return headers
