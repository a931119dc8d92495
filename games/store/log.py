"""Reads the log. A range ends at a version that was loaded, so entries and table always agree."""

from collections.abc import Iterable
from contextlib import suppress
from types import UnionType
from typing import NamedTuple
from uuid import UUID

import orjson

from config.db.sql import Row, as_uuid, fetch
from games.engine.cards import CARDS, Suit
from games.engine.events import EndReason, ForfeitReason
from games.engine.log import SEATING_TYPES, By, EntryType, Fields
from games.store import damage
from games.store.table import Entry, Table

PAGE = 500
_RANGES_A_STATEMENT = 16
_RANGE = """
    SELECT e.game_id, e.seq, e.type, e.at, e.round, e.seat, e.user_id, u.username, e.fields
    FROM games_movelogentry e LEFT JOIN accounts_user u ON u.id = e.user_id
    WHERE e.game_id = %s AND e.seq > %s AND e.seq <= %s
"""
_LAST_DEAL = """
    SELECT seq FROM games_movelogentry WHERE game_id = %s AND seq <= %s AND type = 'deal'
    ORDER BY seq DESC LIMIT 1
"""


# Each field's type, or the strings that it may be.
_Needs = dict[str, type | UnionType | frozenset[str]]
_MOVE: _Needs = {"by": frozenset(By)}
_PENALTY: _Needs = {"seat": int, "count": int, "cards": list}
_NEEDED: dict[str, _Needs] = {
    **{type_: {} for type_ in SEATING_TYPES},
    EntryType.DEAL: {"hands": list},
    EntryType.PLAY: _MOVE | {"card": frozenset(CARDS), "suit": frozenset(Suit)},
    EntryType.DRAW: _MOVE | {"count": int, "cards": list},
    EntryType.PASS: _MOVE,
    EntryType.FORFEIT: {"reason": frozenset(ForfeitReason)},
    EntryType.ROUND_END: {"winner": int | None, "points": int},
    EntryType.GAME_END: {"end_reason": frozenset(EndReason)},
}


class Range(NamedTuple):
    game_id: UUID
    after: int
    last: int


def next_page(table: Table, after: int) -> Range:
    return Range(table.id, after, min(table.version, after + PAGE))


def read(wanted: Range) -> list[Entry]:
    """That part of a game's log, in order. Raises Damaged."""
    return _entries(wanted.game_id, _rows([wanted])[wanted.game_id])


def read_all(table: Table) -> list[Entry]:
    return read(Range(table.id, 0, table.version))


def read_round(table: Table) -> list[Entry]:
    """The entries from the latest deal on."""
    [(deal,)] = fetch(_LAST_DEAL, (table.id, table.version))
    return read(Range(table.id, deal - 1, table.version))


def read_many(ranges: Iterable[Range]) -> dict[UUID, list[Entry]]:
    """At most one range of each game. A game whose log is damaged is left out."""
    found = {}
    for game_id, rows in _rows(list(ranges)).items():
        with suppress(damage.Damaged):
            found[game_id] = _entries(game_id, rows)
    return found


def _rows(ranges: list[Range]) -> dict[UUID, list[Row]]:
    found: dict[UUID, list[Row]] = {wanted.game_id: [] for wanted in ranges}
    ranges = [wanted for wanted in ranges if wanted.after < wanted.last]
    for start in range(0, len(ranges), _RANGES_A_STATEMENT):
        batch = ranges[start : start + _RANGES_A_STATEMENT]
        sql = " UNION ALL ".join([_RANGE] * len(batch)) + " ORDER BY 2"
        for row in fetch(sql, [value for wanted in batch for value in wanted]):
            found[as_uuid(row[0])].append(row[1:])
    return found


def parse_fields(type_: str, stored: str) -> Fields:
    """An entry's fields. Raises Unreadable unless they hold what readers of its type rely on."""
    fields: Fields = damage.decode(orjson.loads, stored)
    damage.require(type_ in _NEEDED and _has(fields, _NEEDED[type_]))
    if penalty := fields.get("penalty"):
        damage.require(_has(penalty, _PENALTY))
    return fields


def _has(fields: object, needed: _Needs) -> bool:
    if not isinstance(fields, dict):
        return False
    for name, allowed in needed.items():
        value = fields.get(name, ...)
        if isinstance(allowed, frozenset):
            if not (isinstance(value, str) and value in allowed):
                return False
        elif not isinstance(value, allowed):
            return False
    return True


def _entries(game_id: UUID, rows: list[Row]) -> list[Entry]:
    entries = []
    for *columns, fields in rows:
        try:
            entry = Entry._make((*columns, parse_fields(columns[1], fields)))
        except damage.Unreadable:
            raise damage.noted(game_id, f"seq {columns[0]} of its log cannot be read") from None
        entries.append(entry)
    return entries
