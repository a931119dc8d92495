"""Tells other processes that a game has changed. A wake-up holds ids and never a card, and is only
a hint: whoever listens also looks for itself now and then."""

import logging
import time
from collections.abc import Callable, Collection, Iterable
from functools import partial
from typing import NamedTuple
from uuid import UUID

import psycopg
from django.db import transaction

from config import clock
from config.database import Statement, fetch, is_postgres
from config.postgres import pool
from games.models import Seat
from games.store.table import Table

CHANGED, DUE = "eights_changed", "eights_due"
RECONNECT_SECONDS = 0.5
logger = logging.getLogger(__name__)

# SQLite cannot notify, so there a commit tells only these, in its own process.
local_listeners: list[Callable[[str], object]] = []


class WakeUp(NamedTuple):
    payload: str
    due_now: bool = False


def about(table: Table, user_ids: Iterable[int]) -> WakeUp:
    due_now = table.due_at is not None and table.due_at <= clock.now()
    return WakeUp(_payload(table.id, user_ids), due_now)


def _payload(game_id: UUID, user_ids: Iterable[int]) -> str:
    return " ".join([game_id.hex, *map(str, user_ids)])


def read(payload: str) -> tuple[UUID, list[int]]:
    """The game, and the accounts whose lists of games it is or was on."""
    game_id, *user_ids = payload.split()
    return UUID(game_id), list(map(int, user_ids))


def attach(insert: Statement, news: WakeUp) -> Statement:
    """The INSERT or UPDATE, made to notify as well. Postgres sends that once, on commit."""
    if not is_postgres():
        return insert
    sql = f"{insert[0]} RETURNING pg_notify('{CHANGED}', %s)"
    if news.due_now:
        sql += f", pg_notify('{DUE}', '')"
    return sql, [*insert[1], news.payload]


def tell_this_process(news: WakeUp) -> None:
    for listener in local_listeners:
        transaction.on_commit(partial(listener, news.payload))


def announce(game_id: UUID) -> None:
    announce_all([game_id])


def announce_all(game_ids: Collection[UUID]) -> None:
    """For a change that is no commit, such as chat or a new name."""
    users: dict[UUID, list[int]] = {game_id: [] for game_id in game_ids}
    seats = Seat.objects.filter(game__in=game_ids, user__isnull=False)
    for game_id, user_id in seats.values_list("game_id", "user_id"):
        users[game_id].append(user_id)
    payloads = [_payload(*pair) for pair in users.items()]
    if is_postgres():
        fetch(f"SELECT pg_notify('{CHANGED}', unnest(%s::text[]))", [payloads])
    for payload in payloads:
        tell_this_process(WakeUp(payload))


def listen(channel: str, heard: Callable[[str], object], connected: Callable[[], object]) -> None:
    """Runs for ever, on a connection of its own. Before `connected`, wake-ups are missed."""
    while True:
        try:
            with pool.connect_aside() as link:
                link.execute(f"LISTEN {channel}")
                connected()
                for notification in link.notifies():
                    heard(notification.payload)
        except psycopg.Error as error:
            logger.warning("Not hearing wake-ups: %s", str(error).partition("\n")[0])
            time.sleep(RECONNECT_SECONDS)
