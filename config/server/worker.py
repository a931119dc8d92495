"""`eights worker`: a few threads, each repeating one chore until the process is told to stop."""

import asyncio
import logging
import signal
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from config.chores import registered
from config.db.postgres import listener, pool
from config.db.sql import OUTAGES, is_postgres

STOP_SECONDS = 3
logger = logging.getLogger(__name__)


class ChoreThread(threading.Thread):
    """Repeats `work` at once while it finds something to do, and otherwise after a pause."""

    def __init__(
        self, name: str, work: Callable[[], object], pause: float, bell: threading.Event | None
    ) -> None:
        super().__init__(name=name, daemon=True)
        self._work, self._pause = work, pause
        self._woken = bell or threading.Event()
        self._stopping = False
        self._outage = ""  # As last logged. It may last for hours, and is logged once.

    def wake(self, *_: object) -> None:
        self._woken.set()

    def stop(self) -> None:
        self._stopping = True
        self.wake()

    def run(self) -> None:
        while not self._stopping:
            self._woken.clear()
            if not self._attempt():
                self._woken.wait(self._pause)

    def _attempt(self) -> object:
        try:
            with pool.borrowed():
                found, self._outage = self._work(), ""
                return found
        except OUTAGES as error:
            if (reason := str(error).partition("\n")[0]) != self._outage:
                logger.warning("%s: no database: %s", self.name, reason)
                self._outage = reason
        except Exception:
            logger.exception("%s failed", self.name)
        time.sleep(1)
        return False


def run_chores() -> None:
    chores: list[ChoreThread] = []
    woken: dict[str, list[ChoreThread]] = defaultdict(list)
    for name, work, pause, threads, channel, bell in registered:
        chores += [ChoreThread(name, work, pause, bell) for _ in range(threads)]
        if channel:
            woken[channel].append(chores[-1])
    if is_postgres():
        channels = {channel: partial(_wake, each) for channel, each in woken.items()}
        listening = listener.listen(channels, partial(_wake, chores))
        threading.Thread(target=asyncio.run, args=[listening], daemon=True).start()
    stopping = threading.Event()
    for signal_ in (signal.SIGTERM, signal.SIGINT):
        signal.signal(signal_, lambda *_: stopping.set())
    for chore in chores:
        chore.start()
    logger.info("The worker is running.")
    stopping.wait()
    _stop(chores)


def _wake(chores: list[ChoreThread], *_: object) -> None:
    for chore in chores:
        chore.wake()


def _stop(chores: list[ChoreThread]) -> None:
    """Stops the threads. Work that is cut short goes to another worker when its lease ends."""
    for chore in chores:
        chore.stop()
    give_up = time.monotonic() + STOP_SECONDS
    for chore in chores:
        chore.join(max(0, give_up - time.monotonic()))
