"""Has a function called in a child process of low priority, which is started when it is needed."""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Pipe
from typing import Any

from config.db.postgres import pool

# NumPy would otherwise start a thread for each core.
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


class SearchFailed(Exception):
    """The function raised an exception, or its process did not start, ended or took too long."""


class _Lost(SearchFailed):
    pass


class Searcher:
    """Runs one job at a time, for at most `seconds`. A job that loses its process gets another.

    With `spare_seconds` a new process takes only processor time that nothing else wants. If a job
    then takes that long, the machine has none to spare, and the next process has `niceness` alone.
    """

    def __init__(self, niceness: int, seconds: float, spare_seconds: float = 0) -> None:
        self._niceness, self._seconds, self._spare_seconds = niceness, seconds, spare_seconds
        self._child: _Child | None = None
        self._lock = threading.Lock()

    def run(self, function: str, *arguments: object) -> Any:
        """Calls `module:name`, which this process need not import. Raises SearchFailed."""
        pool.give_back()
        with self._lock:
            try:
                return self._running(self._spare_seconds).call(function, arguments)
            except _Lost:
                return self._running(0).call(function, arguments)

    def _running(self, spare_seconds: float) -> "_Child":
        if self._child is None or self._child.process.returncode is not None:
            try:
                self._child = _Child(self._niceness, spare_seconds or self._seconds)
            except OSError as error:
                raise SearchFailed(f"The searching process did not start: {error!r}") from None
            if spare_seconds:
                self._child.take_only_spare_time()
        return self._child


class _Child:
    def __init__(self, niceness: int, seconds: float) -> None:
        self._seconds = seconds
        self._pipe, theirs = Pipe()
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "games.play.search.child"],
                stdin=theirs.fileno(),
                env=os.environ | _ONE_THREAD,
            )
        lower = os.getpriority(os.PRIO_PROCESS, 0) + niceness
        os.setpriority(os.PRIO_PROCESS, self.process.pid, lower)
        # It ends by itself when it is idle, and would stay as a zombie.
        threading.Thread(target=self.process.wait, name="search", daemon=True).start()

    def take_only_spare_time(self) -> None:
        """Lets whatever wakes up have the processor at once, which niceness does not."""
        if sys.platform == "linux":
            with suppress(OSError):  # Some sandboxes have only the one policy.
                os.sched_setscheduler(self.process.pid, os.SCHED_IDLE, os.sched_param(0))

    def call(self, function: str, arguments: tuple[object, ...]) -> Any:
        try:
            self._pipe.send((function, arguments))
            if not self._pipe.poll(self._seconds):
                raise TimeoutError(f"no answer in {self._seconds} s")
            result, fault = self._pipe.recv()
        except (EOFError, OSError) as error:
            self.process.kill()
            self.process.wait()
            raise _Lost(f"The searching process was lost: {error!r}") from None
        if fault:
            raise SearchFailed(fault)
        return result
