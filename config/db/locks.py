"""Row locks that wait for a bounded time. `games.store.locks` gives the order to take them in."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from django.db.models import Model

from config.db.sql import fetch, is_postgres

PATIENT_SECONDS, BRIEF_SECONDS = 5.0, 0.5
# So few of a process's threads may wait long that a row which stays locked cannot take them all.
PATIENT_THREADS = 2


class _Wait(NamedTuple):
    since: float
    rows: frozenset[object]


_waits: list[_Wait] = []


def lock_rows(model: type[Model], ids: Iterable[Any]) -> None:
    """Locks rows of one kind. Raises OperationalError if they do not come free in time."""
    wanted = frozenset(ids)
    if not wanted or not is_postgres():
        return
    table, key = model._meta.db_table, model._meta.pk.column
    sql = f"SELECT 1 FROM {table} WHERE {key} = ANY(%s) ORDER BY {key} FOR NO KEY UPDATE"
    if len(wanted) > 1 or not fetch(f"{sql} SKIP LOCKED", [list(wanted)]):
        with _waiting_for(wanted):
            fetch(sql, [list(wanted)])


@contextmanager
def _waiting_for(wanted: frozenset[object]) -> Iterator[None]:
    wait = _Wait(time.monotonic(), wanted)
    _waits.append(wait)
    try:
        patience = _patience(wait, [other for other in _waits if other is not wait])
        _time_out_after(patience)
        yield
        if patience < PATIENT_SECONDS:
            _time_out_after(PATIENT_SECONDS)
    finally:
        _waits.remove(wait)


def _patience(wait: _Wait, others: list[_Wait]) -> float:
    if len(others) < PATIENT_THREADS:
        return PATIENT_SECONDS
    stuck = any(
        wait.rows & each.rows and wait.since - each.since > BRIEF_SECONDS for each in others
    )
    return 0.001 if stuck else BRIEF_SECONDS


def _time_out_after(seconds: float) -> None:
    fetch("SELECT set_config('lock_timeout', %s, true)", [f"{seconds}s"])
