"""Idempotency keys: a request that was carried out leaves a receipt, and a repeat finds it."""

import hashlib
from typing import Any, NamedTuple
from uuid import UUID

import orjson

from config.api.idempotency import key_reused
from config.db.sql import Row, Statement, as_uuid, fetch

COLUMNS = 'k.fingerprint, k.game_id, k."first", k."last"'


class Key(NamedTuple):
    id: UUID
    fingerprint: int


class Done(NamedTuple):
    """What the first request with a key made: see the Receipt model."""

    game_id: UUID | None
    first: int = 0
    last: int = 0


def key_for(user_id: int, path: str, key: str, body: dict[str, Any]) -> Key:
    """A request's key and body as digests, so that a receipt is small whatever a client sends."""
    scope = hashlib.sha256(f"{user_id} {path} {key}".encode()).digest()
    request = hashlib.sha256(orjson.dumps(body, option=orjson.OPT_SORT_KEYS)).digest()
    return Key(UUID(bytes=scope[:16]), int.from_bytes(request[:8], signed=True))


def find(key: Key | None) -> Done | None:
    if key is None:
        return None
    rows = fetch(f"SELECT {COLUMNS} FROM games_receipt k WHERE k.id = %s", [key.id])
    return read(key, rows[0]) if rows else None


def read(key: Key, columns: Row) -> Done | None:
    fingerprint, game_id, first, last = columns
    if fingerprint is None:
        return None
    if fingerprint != key.fingerprint:
        raise key_reused()
    return Done(game_id and as_uuid(game_id), first, last)


def row(key: Key, done: Done) -> dict[str, Any]:
    return key._asdict() | done._asdict()


def insert(key: Key, done: Done) -> Statement:
    return (
        'INSERT INTO games_receipt (id, fingerprint, game_id, "first", "last")'
        " VALUES (%s, %s, %s, %s, %s)",
        (*key, *done),
    )
