"""Records that a web process is alive, since it is those that players need in order to move."""

import asyncio
import logging

from config.db.sql import OUTAGES
from config.db.thread_pool import Overloaded, ThreadPool
from games.play import outages

logger = logging.getLogger(__name__)


async def run() -> None:
    """Beats for ever. A failure stops the clocks but not the process, which still serves reads."""
    threads, stopped = ThreadPool("heartbeat", 1), False
    while True:
        try:
            await threads.run(outages.beat)
        except Exception as error:
            if not stopped:
                expected = isinstance(error, (*OUTAGES, Overloaded))
                reason = str(error).partition("\n")[0]
                logger.warning("No heartbeat, so clocks wait: %s", reason, exc_info=not expected)
            stopped = True
        else:
            stopped = False
        await asyncio.sleep(outages.BEAT.total_seconds())
