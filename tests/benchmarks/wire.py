"""An HTTP client that costs far less than the servers it measures: bytes out, bytes in."""

import asyncio
import re
from time import perf_counter

import httptools
import orjson

from tests.benchmarks.report import Failed

_EVENT_ID = re.compile(rb"^id: (\d+)$", re.MULTILINE)


def get(path, headers=None):
    return _head("GET", path, headers or {})


def post(path, body, headers=None, method="POST"):
    content = orjson.dumps(body)
    described = {"Content-Type": "application/json", "Content-Length": len(content)}
    return _head(method, path, described | (headers or {})) + content


def _head(method, path, headers):
    lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    return f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{lines}\r\n".encode()


class Progress:
    """A number that rises, and when it last did."""

    def __init__(self, value=0):
        self.value, self.at, self._risen = value, 0.0, asyncio.Event()

    def advance(self, value):
        self.value, self.at = value, perf_counter()
        self._risen.set()

    async def reach(self, value):
        while self.value < value:
            self._risen.clear()
            await self._risen.wait()


class Connection(asyncio.Protocol):
    """Kept alive, for one request at a time."""

    async def open(self, port):
        self._loop = asyncio.get_running_loop()
        self._parser, self._reply = httptools.HttpResponseParser(self), None
        self.transport, _ = await self._loop.create_connection(lambda: self, "127.0.0.1", port)
        return self

    def send(self, request):
        """A future of the status and the body."""
        self._reply, self._body = self._loop.create_future(), b""
        self.transport.write(request)
        return self._reply

    async def fetch(self, request, expected=200):
        status, body = await self.send(request)
        if status != expected:
            line = request.partition(b" HTTP/")[0].decode()
            raise Failed(f"{line} gave {status}, not {expected}: {body[:300]!r}")
        return body

    async def json(self, request, expected=200):
        return orjson.loads(await self.fetch(request, expected))

    def close(self):
        self.transport.close()

    def data_received(self, data):
        self._parser.feed_data(data)

    def connection_lost(self, error):
        if self._reply and not self._reply.done():
            self._reply.set_exception(Failed("The server closed a connection without replying."))

    def on_body(self, body):
        self._body += body

    def on_message_complete(self):
        if not self._reply.done():
            self._reply.set_result((self._parser.get_status_code(), self._body))


class Stream(Connection):
    """Server-Sent Events. Keeps their ids, and reads nothing else of them."""

    async def follow(self, port, request, after=0):
        self.ids, self.heard = [], Progress(after)
        await self.open(port)
        await self.fetch(request)
        return self

    def on_headers_complete(self):
        if self._parser.get_status_code() == 200:
            self.on_message_complete()

    def on_body(self, body):
        whole, _, self._body = (self._body + body).rpartition(b"\n\n")
        if ids := _EVENT_ID.findall(whole):
            self.ids += map(int, ids)
            self.heard.advance(self.ids[-1])
