"""The process that searches. It takes jobs on its input, which is a socket, and needs no Django."""

import signal
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection
from pkgutil import resolve_name
from typing import Any

IDLE_SECONDS = 60


def serve(parent: "Connection[Any, Any]", idle_seconds: float = IDLE_SECONDS) -> None:
    """Answers each job with its result and its traceback, until none comes or the parent ends."""
    with suppress(EOFError, ConnectionError):
        while parent.poll(idle_seconds):
            parent.send(_answer(*parent.recv()))


def _answer(function: str, arguments: tuple[object, ...]) -> tuple[object, str]:
    try:
        return resolve_name(function)(*arguments), ""
    except Exception:
        return None, traceback.format_exc()


if __name__ == "__main__":
    # Ctrl-C reaches every process of the terminal. This one ends with its parent.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    serve(Connection(0))
