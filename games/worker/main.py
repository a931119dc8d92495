"""`eights worker`: a few threads, each repeating one chore until the process is told to stop."""

import logging
import signal
import threading
import time
from collections.abc import Callable

from django.db import connection

from accounts import housekeeping
from accounts.mail import outbox
from config.database import OUTAGES, drop_dead_connection, is_postgres
from games.store import wakeups
from games.worker.games import Rota

STOP_SECONDS = 3
logger = logging.getLogger(__name__)


class Chore(threading.Thread):
    """Repeats `work` at once while it finds something to do, and otherwise after a pause."""

    def __init__(self, name: str, work: Callable[[], object], pause: float) -> None:
        super().__init__(name=name, daemon=True)
        self._work, self._pause = work, pause
        self._woken = threading.Event()
        self._stopping = False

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
            drop_dead_connection()
            return self._work()
        except OUTAGES as error:
            logger.warning("%s: no database: %s", self.name, str(error).partition("\n")[0])
        except Exception:
            logger.exception("%s failed", self.name)
        connection.close()
        time.sleep(1)
        return False


def run() -> None:
    rota = Rota()
    # Wake-ups go to the first. The others step in when it is busy, or stuck on one game.
    first = Chore("games", rota.attend_next, 0.25 if is_postgres() else 0.05)
    chores = [
        first,
        *[Chore("games", rota.attend_next, 0.25) for _ in range(2)],
        # Mail has threads of its own, so a hung mail server delays no game.
        *[Chore("mail", outbox.send_due, 1) for _ in range(2)],
        Chore("housekeeping", _tidy, 3600),
    ]
    stopping = threading.Event()
    for signal_ in (signal.SIGTERM, signal.SIGINT):
        signal.signal(signal_, lambda *_: stopping.set())
    if is_postgres():
        arguments = (wakeups.DUE, first.wake, first.wake)
        threading.Thread(target=wakeups.listen, args=arguments, daemon=True).start()
    for chore in chores:
        chore.start()
    logger.info("The worker is running.")
    stopping.wait()
    _stop(chores)


def _tidy() -> None:
    housekeeping.purge()
    connection.close()  # Not worth keeping for an hour.


def _stop(chores: list[Chore]) -> None:
    """Work that is cut short is safe: its lease runs out and another worker takes it."""
    for chore in chores:
        chore.stop()
    give_up = time.monotonic() + STOP_SECONDS
    for chore in chores:
        chore.join(max(0, give_up - time.monotonic()))
