"""The one order in which every writer locks rows: accounts, games, standings, tournaments.

Each kind is locked all at once and by ascending id, so no two writers can wait for each other.
Locking again what one holds is free. A change of username comes last of all, since it holds up
every check of a foreign key to that account. SQLite has one writer at a time, and needs none of it.
"""

import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Model, QuerySet

from accounts.models import User
from config import instances
from config.database import fetch, is_postgres, marks
from games.models import OPEN, ChatMessage, Game, Seat, Standing

PATIENT_SECONDS, BRIEF_SECONDS = 5.0, 0.5
# So few of a process's threads may wait long that a row which stays locked cannot take them all.
PATIENT_THREADS = 2


class _Wait(NamedTuple):
    since: float
    rows: frozenset[object]


_waits: list[_Wait] = []


def take(*, accounts: Iterable[int] = (), games: Iterable[UUID] = ()) -> None:
    """Locks these until the transaction ends. Rows that refer to them can still be written."""
    rows(User, accounts)
    rows(Game, games)


def account_and_games(user_id: int) -> list[UUID]:
    """Locks an account and the open games that name it, and gives those in which it has a place.

    It can join no other meanwhile.
    """
    take(accounts=[user_id])
    take(games=games_naming(user_id))
    return list(_open_games(user_id).order_by("game_id"))


def games_naming(user_id: int) -> set[UUID]:
    """The open games in which an account has a place, or has spoken."""
    said = ChatMessage.objects.filter(author=user_id, game__status__in=OPEN)
    return {*_open_games(user_id), *said.values_list("game_id", flat=True).distinct()}


def _open_games(user_id: int) -> QuerySet[Seat, UUID]:
    return Seat.objects.filter(user=user_id, status__in=OPEN).values_list("game_id", flat=True)


def standings(user_ids: Collection[int]) -> dict[int, Standing]:
    """These accounts' standings, locked, and made first where there is none."""
    ids = sorted(user_ids)
    instances.add_missing(Standing, [Standing(user_id=user_id) for user_id in ids])
    rows(Standing, ids)
    found = instances.read(Standing, f"user_id IN ({marks(len(ids))})", ids) if ids else []
    return {standing.pk: standing for standing in found}


def rows(model: type[Model], ids: Iterable[Any]) -> None:
    """Locks rows of one kind. Raises OperationalError if they do not come free in time."""
    wanted = frozenset(ids)
    if not wanted or not is_postgres():
        return
    table, key = model._meta.db_table, model._meta.pk.column
    sql = f"SELECT 1 FROM {table} WHERE {key} = ANY(%s) ORDER BY {key} FOR NO KEY UPDATE"
    if len(wanted) > 1 or not fetch(f"{sql} SKIP LOCKED", [list(wanted)], prepare=True):
        with _waiting_for(wanted):
            fetch(sql, [list(wanted)], prepare=True)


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
    fetch("SELECT set_config('lock_timeout', %s, true)", [f"{seconds}s"], prepare=True)
