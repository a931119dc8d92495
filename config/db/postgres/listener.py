"""Hears Postgres's NOTIFY on an event loop, and connects again after a loss."""

import asyncio
import logging
import os
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from typing import Any

import psycopg

from config.db.postgres import pool

Channels = Mapping[str, Callable[[str], object]]
RECONNECT_SECONDS = 0.5
logger = logging.getLogger(__name__)


async def listen(channels: Channels, connected: Callable[[], object]) -> None:
    """Passes each notification to its channel's function, for ever, on a connection of its own.

    Those sent before a call of `connected` are missed.
    """
    said = None
    while True:
        try:
            with ExitStack() as stack:
                conn = await asyncio.to_thread(_connect, stack, channels)
                said = None
                connected()
                await _receive(conn, channels)
        except psycopg.Error as error:
            if (reason := str(error).partition("\n")[0]) != said:
                logger.warning("Not hearing wake-ups: %s", said := reason)
            await asyncio.sleep(RECONNECT_SECONDS)


def _connect(stack: ExitStack, channels: Channels) -> psycopg.Connection[Any]:
    conn = stack.enter_context(pool.connect_aside())
    if conn.info.parameter_status("in_hot_standby") == "on":  # Asking would fill its log.
        raise psycopg.OperationalError("the database is a standby")
    conn.execute("; ".join(f"LISTEN {channel}" for channel in channels))
    return conn


async def _receive(conn: psycopg.Connection[Any], channels: Channels) -> None:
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
                loop.call_soon(channels[notification.relname.decode()], notification.extra.decode())

    loop.add_reader(socket, read)
    try:
        await lost
    finally:
        loop.remove_reader(socket)
        os.close(socket)
