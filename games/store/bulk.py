"""Stores many new tables at once. Their rows are made first, so the transaction itself is brief."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.db import connection
from django.db.models import Model

from config.db.sql import fetch, is_postgres, listed, marks, to_sqlite
from games import models
from games.store import rows
from games.store.rows import Columns, as_json
from games.store.table import Entry, Table


class NewTables:
    """The rows of tables that have just been dealt, each with its log so far."""

    def __init__(self, dealt: Iterable[tuple[Table, Sequence[Entry]]]) -> None:
        by_model: dict[type[Model], list[Columns]] = defaultdict(list)
        for table, entries in dealt:
            for model, row in _rows(table, entries):
                by_model[model].append(row)
        self._inserts = [_insert(model, new) for model, new in by_model.items()]

    def write(self) -> None:
        """Inserts them in one statement for each kind of row. Call it in a transaction."""
        for sql, params in self._inserts:
            if is_postgres():
                fetch(sql, params)
            else:
                with connection.cursor() as cursor:
                    cursor.executemany(sql, params)


def _rows(table: Table, entries: Sequence[Entry]) -> Iterator[tuple[type[Model], Columns]]:
    assert table.game, "Nothing has been dealt."
    game, round_ = {"game_id": table.id}, table.game.round
    queued = {"stamp": table.stamp, "due_at": table.due_at}
    yield models.Game, rows.fixed_game_row(table) | rows.game_row(table) | queued
    for number, seat in enumerate(rows.seat_rows(table)):
        yield models.Seat, seat | game | {"number": number, "created_at": table.created_at}
    yield models.Round, rows.round_row(round_) | game | {"number": round_.number}
    yield from ((models.Hand, hand | game) for hand in rows.hand_rows(round_))
    yield from ((models.MoveLogEntry, rows.entry_row(table, entry)) for entry in entries)


def _insert(model: type[Model], new: list[Columns]) -> tuple[str, list[Any]]:
    defaults = {
        field.attname: field.get_default()
        for field in model._meta.concrete_fields
        if field.has_default() and field.attname not in new[0]
    }
    new = [row | defaults for row in new]
    table, names = model._meta.db_table, listed(new[0])
    if is_postgres():
        source = f"SELECT {names} FROM json_populate_recordset(NULL::{table}, %s)"
        return f"INSERT INTO {table} ({names}) {source}", [as_json(new)]
    cells = [
        [as_json(cell) if isinstance(cell, dict) else to_sqlite(cell) for cell in row.values()]
        for row in new
    ]
    return f"INSERT INTO {table} ({names}) VALUES ({marks(len(new[0]))})", cells
