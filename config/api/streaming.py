"""Replies that stay open. A view decides what to send; the router waits, holding no thread."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, Protocol

from django.http import HttpRequest, HttpResponse

Message = dict[str, Any]
Send = Callable[[Message], Awaitable[None]]
Receive = Callable[[], Awaitable[Message]]
Headers = list[tuple[bytes, bytes]]

WIRE = "eights.wire"
CAN_HOLD = "eights.can_hold"
MAX_UNSENT_BYTES = 256 * 1024
# A comment, which clients ignore. It keeps proxies from closing a quiet stream.
PING = b": ping\n\n"


class Outlet(Protocol):
    def write(self, chunk: bytes) -> None: ...
    def close(self) -> None: ...


class Wire(Protocol):
    """The connection under a request, where the server offers it in the scope as `WIRE`.

    It sends in one write and with no task. After False, use the ordinary `send`.
    """

    def reply(self, scope: Message, status: int, headers: Headers, body: bytes) -> bool: ...
    def stream(self, scope: Message, chunk: bytes) -> bool: ...


class Subscription(Protocol):
    """What feeds an open reply. Both methods run on the event loop, and `close` always runs."""

    def open(self, outlet: Outlet) -> None: ...
    def close(self) -> None: ...


def can_hold(request: HttpRequest) -> bool:
    """Whether the reply may stay open: not outside the router, nor after a long poll's wait."""
    return bool(request.META.get(CAN_HOLD))


class EventStream(HttpResponse):
    """Server-Sent Events: `content`, then whatever the subscription writes until it closes."""

    def __init__(self, content: bytes, subscription: Subscription | None) -> None:
        super().__init__(content or PING, content_type="text/event-stream")
        self["X-Accel-Buffering"] = "no"
        self.subscription = subscription


class LongPoll(HttpResponse):
    """No answer yet. The view is asked again once the subscription closes or time is up."""

    def __init__(self, subscription: Subscription, seconds: float) -> None:
        super().__init__()
        self.subscription = subscription
        self.seconds = seconds


class StreamOutlet:
    """Sends to one client. It has a task only while there is something to send."""

    __slots__ = ("_closed", "_scope", "_send", "_sender", "_unsent")

    def __init__(self, send: Send, scope: Message) -> None:
        self._send, self._scope = send, scope
        self._unsent = b""
        self._closed = False
        self._sender: asyncio.Task[None] | None = None

    def write(self, chunk: bytes) -> None:
        if len(self._unsent) > MAX_UNSENT_BYTES:
            # The client is not keeping up. It gets what is queued, and resumes from there.
            self.close()
        elif not (self._closed or self._sent_at_once(chunk)):
            self._unsent += chunk
            self._wake()

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._wake()

    def _sent_at_once(self, chunk: bytes) -> bool:
        wire: Wire | None = self._scope.get(WIRE)
        return wire is not None and self._sender is None and wire.stream(self._scope, chunk)

    def _wake(self) -> None:
        self._sender = self._sender or asyncio.create_task(self._flush())

    async def _flush(self) -> None:
        while self._unsent:
            chunk, self._unsent = self._unsent, b""
            await self._send({"type": "http.response.body", "body": chunk, "more_body": True})
        if self._closed:
            await self._send({"type": "http.response.body"})
        self._sender = None


class PollOutlet(asyncio.Event):
    def write(self, chunk: bytes) -> None:
        """Drops a ping: a long poll has sent no headers yet, so it has nowhere to put one."""

    def close(self) -> None:
        self.set()


async def until_disconnect(receive: Receive) -> None:
    """Waits until the client has gone, or the reply is complete."""
    while (await receive())["type"] != "http.disconnect":
        pass
