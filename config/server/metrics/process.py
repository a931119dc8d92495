"""A process's own metrics, which it tells the supervisor, and the totals that it hears."""

import os
import threading
from contextlib import suppress
from multiprocessing.connection import Connection

from prometheus_client import REGISTRY

from config.server.metrics.aggregation import GONE, PIPES, Metrics

_totals: Connection | None = None
_asking = threading.Lock()


def join() -> None:
    """Answers the supervisor from here on."""
    global _totals
    metrics, _totals = (Connection(int(fd)) for fd in os.environ.pop(PIPES).split())

    def answer() -> None:
        with suppress(*GONE):
            while True:
                metrics.recv()
                metrics.send(_own())

    threading.Thread(target=answer, name="metrics", daemon=True).start()


def totals() -> Metrics:
    """Of all the supervisor's processes, or of this one if it has no supervisor."""
    if _totals:
        with _asking, suppress(*GONE):
            _totals.send(None)
            found: Metrics = _totals.recv()
            return found
    return _own()


def _own() -> Metrics:
    return {
        (family.name, family.documentation, family.type): {
            (sample.name, tuple(sample.labels.items())): sample.value
            for sample in family.samples
            if not sample.name.endswith("_created")
        }
        for family in REGISTRY.collect()
        if family.name.startswith("eights_")
    }
