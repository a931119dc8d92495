"""Hears Postgres's NOTIFY, in a thread or on the event loop, and connects again after a loss."""

import asyncio
import logging
import os
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from typing import Any

import psycopg

from config.db.postgres import pool

RECONNECT_SECONDS = 0.5
logger = logging.getLogger(__name__)


async def listen_on_the_loop(
    channel: str, heard: Callable[[str], object], connected: Callable[[], object]
) -> None:
    """Like `listen` for one channel, and spares each notification a trip through a thread."""
    while True:
        try:
            with ExitStack() as stack:
                conn = await asyncio.to_thread(_connect, stack, channel)
                connected()
                await _receive(conn, heard)
        except psycopg.Error as error:
            _warn_of(error)
            await asyncio.sleep(RECONNECT_SECONDS)


def _connect(stack: ExitStack, channel: str) -> psycopg.Connection[Any]:
    conn = stack.enter_context(pool.connect_aside())
    conn.execute(f"LISTEN {channel}")
    return conn


async def _receive(conn: psycopg.Connection[Any], heard: Callable[[str], object]) -> None:
    loop = asyncio.get_running_loop()
    lost: asyncio.Future[None] = loop.create_future()
    # A copy, because libpq closes its own socket when the connection fails.
    socket = os.dup(conn.fileno())

    def read() -> None:
        try:
            conn.pgconn.consume_input()
        except psycopg.Error as error:
            loop.remove_reader(socket)
            lost.set_exception(error)
        else:
            while notification := conn.pgconn.notifies():
                loop.call_soon(heard, notification.extra.decode())

    loop.add_reader(socket, read)
    try:
        await lost
    finally:
        loop.remove_reader(socket)
        os.close(socket)


def listen(
    channels: Mapping[str, Callable[[str], object]], connected: Callable[[], object]
) -> None:
    """Passes each notification to its channel's function, for ever, on a connection of its own.

    Those sent before a call of `connected` are missed.
    """
    while True:
        try:
            with pool.connect_aside() as conn:
                conn.execute("; ".join(f"LISTEN {channel}" for channel in channels))
                connected()
                for notification in conn.notifies():
                    channels[notification.channel](notification.payload)
        except psycopg.Error as error:
            _warn_of(error)
            time.sleep(RECONNECT_SECONDS)


def _warn_of(error: psycopg.Error) -> None:
    logger.warning("Not hearing wake-ups: %s", str(error).partition("\n")[0])
