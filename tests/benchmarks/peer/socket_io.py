"""As much of WebSocket and Socket.IO as it takes to emit events and receive them."""

import asyncio
import struct

import orjson

_HANDSHAKE = (
    b"GET /socket.io/?EIO=4&transport=websocket HTTP/1.1\r\nHost: 127.0.0.1\r\n"
    b"Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    b"Sec-WebSocket-Key: Q3JhenkgRWlnaHRzIDg4OA==\r\n\r\n"
)
_WHOLE_TEXT, _MASKED, _TWO_BYTES, _EIGHT_BYTES = 0x81, 0x80, 126, 127
_OPEN, _PING, _PONG, _CONNECT, _EVENT = b"0", b"2", b"3", b"40", b"42"


class Socket(asyncio.Protocol):
    """Calls `on_event(name, *arguments)` for each event of one namespace."""

    def __init__(self, namespace, on_event):
        self._namespace, self._on_event = b"/%b," % namespace.encode(), on_event
        self._unread, self._upgraded = b"", False
        self._connected = asyncio.Event()

    async def open(self, port):
        await asyncio.get_running_loop().create_connection(lambda: self, "127.0.0.1", port)
        await self._connected.wait()

    def emit(self, *event):
        self._send(_EVENT + self._namespace + orjson.dumps(event))

    def close(self):
        self._transport.close()

    def connection_made(self, transport):
        self._transport = transport
        transport.write(_HANDSHAKE)

    def data_received(self, data):
        data = self._unread + data
        if not self._upgraded and b"\r\n\r\n" in data:
            self._upgraded, data = True, data.partition(b"\r\n\r\n")[2]
        while self._upgraded and len(data) >= 2:
            start = {_TWO_BYTES: 4, _EIGHT_BYTES: 10}.get(data[1], 2)
            end = start + (int.from_bytes(data[2:start]) if start > 2 else data[1])
            if len(data) < end:
                break
            self._receive(data[start:end])
            data = data[end:]
        self._unread = data

    def _receive(self, packet):
        if packet.startswith(_EVENT):
            self._on_event(*orjson.loads(packet[len(_EVENT) + len(self._namespace) :]))
        elif packet == _PING:
            self._send(_PONG)
        elif packet.startswith(_OPEN):
            self._send(_CONNECT + self._namespace)
        elif packet.startswith(_CONNECT):
            self._connected.set()

    def _send(self, packet):
        if len(packet) < _TWO_BYTES:
            head = struct.pack("!BB", _WHOLE_TEXT, _MASKED | len(packet))
        else:
            head = struct.pack("!BBH", _WHOLE_TEXT, _MASKED | _TWO_BYTES, len(packet))
        # A mask of zeros leaves the packet as it is.
        self._transport.write(head + bytes(4) + packet)
