"""uvicorn's HTTP connection, with the bounds that it lacks, and a quicker way to send.

Left alone, it keeps headers of any size, waits for a request for ever, queues any number of
pipelined ones, drops the body of one that offers an upgrade, and sends chunks to HTTP/1.0.
"""

import asyncio
from typing import Any

import httptools
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy
from uvicorn.protocols.http.httptools_impl import (
    STATUS_LINE,
    HttpToolsProtocol,
    RequestResponseCycle,
)

from config.api.problems import Problem, server_busy
from config.api.streaming import WIRE, Headers, Message
from config.languages import negotiation
from config.server import bridge, request_log

MAX_HEAD_BYTES = 32 * 1024
MAX_ARRIVING = 1024
MAX_PIPELINED = 16
ARRIVAL_SECONDS = 30

# The connections whose request has come only in part, oldest first, each with its time limit.
_arriving: dict["Connection", asyncio.TimerHandle] = {}


class Connection(HttpToolsProtocol):
    # With under 30 other attributes, instances share their names, which saves 1 KB a stream.
    __slots__ = ("app", "config", "connections", "logger", "loop", "server_state", "tasks")
    _in_request = False
    _unfinished_bytes = 0  # Received since the last piece of a body, or the last whole request.
    _ahead: tuple[RequestResponseCycle, ...] = ()  # Unanswered requests before `self.cycle`.

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._close_if_it_stays_idle()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        self._unset_keepalive_if_required()
        # uvicorn tells only the newest request, so a stream ahead of it would stay open for ever.
        for cycle in self._ahead:
            cycle.disconnected = True
            cycle.message_event.set()
        super().connection_lost(exc)
        if self.scope:  # Or only the garbage collector could free the two.
            self.scope.pop(WIRE, None)  # type: ignore[misc]

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        self._unfinished_bytes += len(data)
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserUpgrade as offer:
            self._decline_upgrade(data[offer.args[0] :])
        except httptools.HttpParserError as error:
            cause = error.__context__
            self._refuse(cause if isinstance(cause, Problem) else _not_http())
        else:
            if self._unfinished_bytes > MAX_HEAD_BYTES:
                self._refuse(_head_too_large())
            elif self._in_request:
                self._wait_for_the_rest()
            elif self.cycle is None or self.cycle.response_complete:
                self._close_if_it_stays_idle()

    def on_message_begin(self) -> None:
        self._in_request = True
        super().on_message_begin()
        self.scope[WIRE] = self  # type: ignore[literal-required]

    def on_headers_complete(self) -> None:
        # One read can hold a whole request, so its head is not always seen unfinished.
        if len(self.url) + sum([len(n) + len(v) + 4 for n, v in self.headers]) > MAX_HEAD_BYTES:
            raise _head_too_large()
        if len(self.pipeline) >= MAX_PIPELINED:
            raise server_busy()
        self._unfinished_bytes = 0
        if self.cycle and not self.cycle.response_complete:
            self._ahead = (*(c for c in self._ahead if not c.response_complete), self.cycle)
        super().on_headers_complete()
        if self.scope["http_version"] == "1.0" and self.cycle and self.cycle.scope is self.scope:
            _without_chunks(self.cycle)

    def on_body(self, body: bytes) -> None:
        self._unfinished_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._in_request, self._unfinished_bytes = False, 0
        self._stop_waiting()
        super().on_message_complete()

    def reply(self, scope: Message, status: int, headers: Headers, body: bytes) -> bool:
        """See `Wire`. `headers` are sent unchecked, and must give the body's length."""
        if not ((cycle := self._writable(scope)) and cycle.keep_alive):
            return False
        self._write_whole(status, [(name.lower(), value) for name, value in headers], body)
        cycle.response_started = cycle.response_complete = True
        cycle.message_event.set()
        cycle.on_response()
        return True

    def stream(self, scope: Message, chunk: bytes) -> bool:
        """See `Wire`."""
        if not (chunk and (cycle := self._writable(scope)) and cycle.chunked_encoding):
            return False
        self.transport.write(b"%x\r\n%b\r\n" % (len(chunk), chunk))
        return True

    def _writable(self, scope: Message) -> RequestResponseCycle | None:
        """The request of that scope, if it is the newest and its client is keeping up."""
        cycle = self.cycle
        if cycle.scope is not scope or cycle.disconnected or self.transport.is_closing():
            return None
        return None if self.flow.write_paused or cycle.response_complete else cycle

    def _write_whole(self, status: int, headers: Headers, body: bytes) -> None:
        lines = [b"%b: %b\r\n" % each for each in self.server_state.default_headers + headers]
        self.transport.write(b"".join([STATUS_LINE[status], *lines, b"\r\n", body]))

    def _should_upgrade(self) -> bool:
        """Makes uvicorn leave a request that offers an upgrade to `_decline_upgrade`."""
        return True

    def _decline_upgrade(self, rest: bytes) -> None:
        """Parses a request again without its Upgrade header.

        Java's client and `curl --http2` offer HTTP/2, and the parser stops before their body.
        """
        kept = [b"%b: %b\r\n" % header for header in self.headers if header[0] != b"upgrade"]
        if len(kept) == len(self.headers):  # CONNECT.
            self._refuse(_not_http())
            return
        version = self.parser.get_http_version().encode()
        line = b"%b %b HTTP/%b\r\n" % (self.parser.get_method(), self.url, version)
        self.parser = httptools.HttpRequestParser(self)
        self.data_received(b"".join([line, *kept, b"\r\n", rest]))

    def _close_if_it_stays_idle(self) -> None:
        self.timeout_keep_alive_task = self.loop.call_later(
            self.timeout_keep_alive, self.timeout_keep_alive_handler
        )

    def _wait_for_the_rest(self) -> None:
        if self in _arriving:
            return
        # The oldest goes, so those who send slowly cannot shut out those who do not.
        if len(_arriving) >= MAX_ARRIVING:
            next(iter(_arriving))._refuse(server_busy())
        _arriving[self] = self.loop.call_later(ARRIVAL_SECONDS, self._give_up)

    def _stop_waiting(self) -> None:
        if timer := _arriving.pop(self, None):
            timer.cancel()

    def _give_up(self) -> None:
        detail = gettext_lazy("The request did not arrive in time. Send it again.")
        self._refuse(Problem("malformed", detail))

    def _refuse(self, problem: Problem) -> None:
        self._stop_waiting()
        if self._may_answer() and not self.transport.is_closing():
            asked = dict(self.headers or ()).get(b"accept-language", b"").decode("latin-1")
            status, headers, body, *_ = bridge.refusal(problem, {negotiation.HEADER: asked})
            id_ = request_log.record_unread(self.client[0] if self.client else "", status)
            headers += [(b"X-Request-ID", id_.encode()), (b"Connection", b"close")]
            self._write_whole(status, headers, body)
        for cycle in filter(None, (*self._ahead, self.cycle)):
            cycle.disconnected = True
        self.transport.close()

    def _may_answer(self) -> bool:
        """Whether a refusal can be sent now without being taken for another request's reply."""
        if self.cycle is None:
            return True
        if self.cycle.scope is self.scope and self._in_request:
            return not (self.pipeline or self.cycle.response_started)
        return self.cycle.response_complete


def _without_chunks(cycle: RequestResponseCycle) -> None:
    """Makes a reply end by closing the connection, for HTTP/1.0, which is nginx's default."""
    plain = cycle.send

    async def send(message: Any) -> None:
        cycle.keep_alive = cycle.chunked_encoding = False
        cycle.expected_content_length = len(message.get("body", b""))
        await plain(message)

    cycle.send = send  # type: ignore[method-assign]


def _not_http() -> Problem:
    detail = gettext_lazy("This is not HTTP/1.1. Check the address and the headers.")
    return Problem("malformed", detail)


def _head_too_large() -> Problem:
    detail = gettext_lazy("The address and headers are over {size} KiB. Send less.")
    return Problem("too_large", format_lazy(detail, size=MAX_HEAD_BYTES // 1024))
