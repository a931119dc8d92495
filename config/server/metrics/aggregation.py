"""Adds up the metrics of a supervisor's processes, over pipes.

Each process counts in its own memory, and is asked at every scrape. Files shared between them
would end a process when the disk fills, or when the system clears its temporary folder.
"""

import threading
import time
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe

PIPES = "SUPERVISOR_PIPES"  # In a child's environment.
PATIENCE_SECONDS = 2
Family = tuple[str, str, str]  # Name, help and type.
Labels = tuple[tuple[str, str], ...]
Metrics = dict[Family, dict[tuple[str, Labels], float]]
GONE = (EOFError, OSError)


def _sum(*parts: Metrics) -> Metrics:
    total: Metrics = {}
    for part in parts:
        for family, samples in part.items():
            into = total.setdefault(family, {})
            for key, value in samples.items():
                into[key] = into.get(key, 0) + value
    return total


class Aggregator:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._latest: dict[Connection, Metrics] = {}
        self._asked: set[Connection] = set()  # And yet to answer.
        # What dead processes had counted when they were last asked, so that no total ever falls.
        self._left: Metrics = {}

    def admit(self) -> list[Connection]:
        """The ends for a new child, which the caller closes once that has them."""
        (metrics, their_metrics), (totals, their_totals) = Pipe(), Pipe()
        threading.Thread(target=self._serve, args=(metrics, totals), daemon=True).start()
        return [their_metrics, their_totals]

    def _serve(self, metrics: Connection, totals: Connection) -> None:
        with self._lock:
            self._latest[metrics] = {}
        with suppress(*GONE), totals:
            while True:
                totals.recv()
                totals.send(self._add_up())
        with self._lock, metrics:
            self._asked.discard(metrics)
            kept = {f: s for f, s in self._latest.pop(metrics).items() if f[2] != "gauge"}
            self._left = _sum(self._left, kept)

    def _add_up(self) -> Metrics:
        """Adds up every process's metrics. One that does not answer in time stands at its last."""
        with self._lock:
            self._collect(seconds=0)  # Answers that came too late for the last scrape.
            for child in self._latest.keys() - self._asked:
                self._asked.add(child)
                with suppress(*GONE):
                    child.send(None)
            self._collect(PATIENCE_SECONDS)
            return _sum(self._left, *self._latest.values())

    def _collect(self, seconds: float) -> None:
        give_up = time.monotonic() + seconds
        for child in list(self._asked):
            with suppress(*GONE):
                if child.poll(max(0, give_up - time.monotonic())):
                    self._latest[child] = child.recv()
                    self._asked.remove(child)
