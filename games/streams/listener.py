"""Hears Postgres's wake-ups on the event loop, which spares each a trip through another thread."""

import asyncio
import os
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

import psycopg

from config.postgres import pool
from games.store import wakeups


async def listen(heard: Callable[[str], object], connected: Callable[[], object]) -> None:
    """Runs for ever, on a connection of its own. Before `connected`, wake-ups are missed."""
    while True:
        try:
            with ExitStack() as stack:
                link = await asyncio.to_thread(_connect, stack)
                connected()
                await _receive(link, heard)
        except psycopg.Error as error:
            wakeups.warn_of(error)
            await asyncio.sleep(wakeups.RECONNECT_SECONDS)


def _connect(stack: ExitStack) -> psycopg.Connection[Any]:
    link = stack.enter_context(pool.connect_aside())
    link.execute(f"LISTEN {wakeups.CHANGED}")
    return link


async def _receive(link: psycopg.Connection[Any], heard: Callable[[str], object]) -> None:
    loop = asyncio.get_running_loop()
    lost: asyncio.Future[None] = loop.create_future()
    # A copy, because libpq closes its own socket when the connection fails.
    socket = os.dup(link.fileno())

    def read() -> None:
        try:
            link.pgconn.consume_input()
        except psycopg.Error as error:
            loop.remove_reader(socket)
            lost.set_exception(error)
        else:
            while notification := link.pgconn.notifies():
                loop.call_soon(heard, notification.extra.decode())

    loop.add_reader(socket, read)
    try:
        await lost
    finally:
        loop.remove_reader(socket)
        os.close(socket)
