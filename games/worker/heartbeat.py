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
        await _watch(asyncio.create_task(_beat(lane)))
        await asyncio.sleep(outages.BEAT.total_seconds())


async def _beat(lane: Lane) -> bool:
    with suppress(*OUTAGES, Overloaded):
        await lane.run(outages.beat)
        return True
    return False


async def _watch(beat: asyncio.Task[bool]) -> None:
    """A frozen database shows first here: the beat is late or, if it had to connect, fails."""

    def written() -> bool:
        return beat.done() and beat.result()

    while not beat.done():
        await asyncio.wait([beat], timeout=LATE_SECONDS)
        # Asked again after the probe, which takes seconds.
        if not written() and await asyncio.to_thread(watchdog.frozen) and not written():
            watchdog.cut_connections()
