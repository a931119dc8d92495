"""Tells other processes that a game has changed. A wake-up holds ids and what the whole table has
seen, never a hidden card. It is only a hint: whoever listens also looks for itself now and then."""

from collections.abc import Callable, Collection, Iterable
from datetime import datetime
from functools import cache, lru_cache, partial
from typing import NamedTuple
from uuid import UUID

import orjson
from django.db import transaction

from config import clock
from config.db.sql import fetch, is_postgres
from games.engine.cards import CARDS, Suit
from games.engine.moves import Action, Move
from games.models import Seat
from games.store.table import Table

CHANGED, DUE = "eights_changed", "eights_due"
_game_id = lru_cache(maxsize=256)(UUID)  # A game in play is named again and again.

# SQLite cannot notify, so there a commit tells only these, in its own process.
local_listeners: list[Callable[[str], object]] = []


class WakeUp(NamedTuple):
    payload: str
    due_now: bool = False


class Moved(NamedTuple):
    """A player's own move, from which whoever has the table before it can work out the rest."""

    from_version: int
    from_stamp: int
    version: int
    stamp: int
    user_id: int
    at: datetime
    move: Move


def about(table: Table, user_ids: Iterable[int], moved: Moved | None = None) -> WakeUp:
    due_now = table.due_at is not None and table.due_at <= (moved.at if moved else clock.now())
    payload = _payload(table.id, user_ids)
    if moved:
        payload += ";" + orjson.dumps([*moved[:-1], *moved.move]).decode()
    return WakeUp(payload, due_now)


def _payload(game_id: UUID, user_ids: Iterable[int]) -> str:
    return " ".join([game_id.hex, *map(str, user_ids)])


def read(payload: str) -> tuple[UUID, list[int]]:
    """The game, and the accounts whose lists of games it is or was on."""
    game_id, *user_ids = payload.partition(";")[0].split()
    return _game_id(game_id), list(map(int, user_ids))


def read_move(payload: str) -> Moved | None:
    if not (encoded := payload.partition(";")[2]):
        return None
    *numbers, at, action, card, suit = orjson.loads(encoded)
    return Moved._make((*numbers, datetime.fromisoformat(at), _move(action, card, suit)))


@cache
def _move(action: str, card: str | None, suit: str | None) -> Move:
    return Move(Action(action), CARDS[card] if card else None, Suit(suit) if suit else None)


def tell_this_process(wake_up: WakeUp) -> None:
    for listener in local_listeners:
        transaction.on_commit(partial(listener, wake_up.payload))


def announce_all(game_ids: Collection[UUID]) -> None:
    """Sends wake-ups for a change that is no commit, such as chat or a new name."""
    users: dict[UUID, list[int]] = {game_id: [] for game_id in game_ids}
    seats = Seat.objects.filter(game__in=game_ids, user__isnull=False)
    for game_id, user_id in seats.values_list("game_id", "user_id"):
        users[game_id].append(user_id)
    payloads = [_payload(*pair) for pair in users.items()]
    if is_postgres():
        fetch(f"SELECT pg_notify('{CHANGED}', unnest(%s::text[]))", [payloads])
    for payload in payloads:
        tell_this_process(WakeUp(payload))
