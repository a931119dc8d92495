"""Runs in each web process, since it is web servers that players need in order to move."""

import asyncio
from contextlib import suppress

from config.database import OUTAGES
from config.http.lanes import Lane, Overloaded
from config.serving import watchdog
from games.services import outages

LATE_SECONDS = 2


async def run() -> None:
    lane = Lane("heartbeat", 1)
    while True:
        beat = asyncio.create_task(_beat(lane))
        # A beat that does not come back is also the first sign of a frozen database.
        while not (await asyncio.wait([beat], timeout=LATE_SECONDS))[0]:
            if await asyncio.to_thread(watchdog.frozen) and not beat.done():
                watchdog.cut_connections()
        await beat
        await asyncio.sleep(outages.BEAT.total_seconds())


async def _beat(lane: Lane) -> None:
    with suppress(*OUTAGES, Overloaded):
        await lane.run(outages.beat)
