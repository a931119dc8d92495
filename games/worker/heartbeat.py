"""Runs in each web process, since it is web servers that players need in order to move."""

import asyncio
from contextlib import suppress

from config.database import OUTAGES
from config.http.lanes import Lane
from games.services import outages


async def run() -> None:
    lane = Lane("heartbeat", 1)
    while True:
        with suppress(*OUTAGES):
            await lane.run(outages.beat)
        await asyncio.sleep(outages.BEAT.total_seconds())
