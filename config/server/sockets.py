"""The listening sockets."""

import resource
import socket
import sys
from contextlib import suppress

BACKLOG = 4096
UNREAD_SECONDS = 120


def listen(host: str, port: int, count: int) -> list[socket.socket]:
    """A socket for each of `count` processes. Raises OSError if the address cannot be had."""
    listeners = _bind(host, port, count)
    if sys.platform == "linux":
        # Accepted sockets inherit this. It ends a client that has vanished or reads nothing.
        for listener in listeners:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNREAD_SECONDS * 1000)
    return listeners


def _bind(host: str, port: int, count: int) -> list[socket.socket]:
    family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
    # Bound without SO_REUSEPORT first, which would let a second server quietly share the port.
    alone = socket.create_server(address, family=family, backlog=BACKLOG)
    if count == 1 or sys.platform != "linux":
        return [alone] * count
    # On one shared socket, one process often accepts everything. Linux spreads over several.
    address = alone.getsockname()
    alone.close()
    return [
        socket.create_server(address, family=family, backlog=BACKLOG, reuse_port=True)
        for _ in range(count)
    ]


def allow_many_connections() -> None:
    """Raises the limit on open files, which is usually 1,024: every open stream is one."""
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 65536) if hard > 0 else 10240, hard))
