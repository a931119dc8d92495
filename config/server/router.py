"""The ASGI application: runs Django in a few threads, and holds open replies on the event loop.

Django's own ASGI handler would keep a thread and a database connection for every open stream.
"""

import asyncio
import logging
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.utils.translation import gettext_lazy

from config.api.fast_path import ON_THE_LOOP
from config.api.problems import Problem, database_unavailable, server_busy, server_fault
from config.api.streaming import (
    CAN_HOLD,
    PING,
    WIRE,
    Message,
    Outlet,
    PollOutlet,
    Receive,
    Send,
    StreamOutlet,
    Subscription,
    until_disconnect,
)
from config.db.sql import OUTAGES, is_postgres
from config.db.thread_pool import Overloaded
from config.server import bridge, request_log
from config.server.bridge import Answer, Environ
from config.server.dispatch import Dispatcher
from config.server.metrics.view import OPEN_REPLIES

MAX_HELD = 20_000
PING_SECONDS = 15
logger = logging.getLogger(__name__)


class Router:
    def __init__(self) -> None:
        self._handler = WSGIHandler()
        self._dispatcher = Dispatcher()
        self._has_fast_path = re.compile(settings.FAST_PATH_ROUTES).fullmatch
        self._outlets: set[Outlet] = set()
        self._closing = False

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        answer = await self._answer(bridge.environ_of(scope), receive)
        if answer.condition and (wire := scope.get(WIRE)) and wire.reply(scope, *answer[:3]):
            return
        start = {"type": "http.response.start", "status": answer.status, "headers": answer.headers}
        if answer.subscription is None:
            await send(start)
            await send({"type": "http.response.body", "body": answer.body})
            return
        outlet = StreamOutlet(send, scope)
        await send(start)
        outlet.write(answer.body)
        with self._keeping_open(answer.subscription, outlet):
            # A stream may stay for days. Its headers and its first chunk need not.
            del answer, start
            scope["headers"].clear()
            await until_disconnect(receive)

    async def ping(self) -> None:
        while True:
            await asyncio.sleep(PING_SECONDS)
            for outlet in self._outlets:
                outlet.write(PING)

    def close(self) -> None:
        """End every stream and answer every long poll, so that the server can stop."""
        self._closing = True
        for outlet in self._outlets:
            outlet.close()

    async def _answer(self, environ: Environ, receive: Receive) -> Answer:
        began = time.perf_counter()
        try:
            body = await bridge.read_body(environ, receive)
            environ[CAN_HOLD] = environ["REQUEST_METHOD"] == "GET"
            answer = await self._try_fast_path(environ, body) or await self._ask_django(
                environ, body
            )
            if answer.subscription and answer.wait is not None:
                await self._wait(answer.subscription, answer.wait, receive)
                began, environ[CAN_HOLD] = time.perf_counter(), False
                answer = await self._ask_django(environ, body)
        except bridge.Disconnected:
            detail = gettext_lazy("The body did not arrive. Send it again.")
            answer = bridge.refusal(Problem("malformed", detail), environ)
        except Overloaded:
            answer = bridge.refusal(server_busy(), environ)
        except Problem as problem:
            answer = bridge.refusal(problem, environ)
        except OUTAGES:
            answer = bridge.refusal(database_unavailable(), environ)
        except Exception:
            logger.exception("A request failed outside Django")
            answer = bridge.refusal(server_fault(), environ)
        id_ = request_log.request_id(environ)
        answer.headers.append((b"X-Request-ID", id_.encode()))
        record = request_log.record_soon if answer.condition else request_log.record
        record(environ, id_, answer.status, time.perf_counter() - began)
        return answer

    async def _try_fast_path(self, environ: Environ, body: bytes) -> Answer | None:
        """The answer, if the view can give it with no thread: see `config.api.fast_path`."""
        if not (is_postgres() and self._has_fast_path(bridge.route_of(environ))):
            return None
        environ[ON_THE_LOOP] = True
        answer = bridge.call(self._handler, environ, body)
        environ[ON_THE_LOOP] = False
        return answer if answer.condition and await answer.condition() else None

    async def _ask_django(self, environ: Environ, body: bytes) -> Answer:
        job = partial(bridge.call, self._handler, environ, body)
        answer = await self._dispatcher.run(environ, job, len(body))
        if answer.subscription and len(self._outlets) >= MAX_HELD:
            answer.subscription.close()
            raise Overloaded
        return answer

    async def _wait(self, subscription: Subscription, seconds: float, receive: Receive) -> None:
        outlet = PollOutlet()
        timer = asyncio.get_running_loop().call_later(seconds, outlet.close)
        gone = asyncio.create_task(until_disconnect(receive))
        gone.add_done_callback(lambda _: outlet.close())
        try:
            with self._keeping_open(subscription, outlet):
                await outlet.wait()
        finally:
            timer.cancel()
            gone.cancel()

    @contextmanager
    def _keeping_open(self, subscription: Subscription, outlet: Outlet) -> Iterator[None]:
        self._outlets.add(outlet)
        OPEN_REPLIES.inc()
        try:
            subscription.open(outlet)
            if self._closing:
                outlet.close()
            yield
        finally:
            subscription.close()
            self._outlets.discard(outlet)
            OPEN_REPLIES.dec()
