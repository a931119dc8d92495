"""Writes the difference between two states of a table, all or nothing."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from uuid import UUID

from django.db import DatabaseError

from config.database import Statement, fetch, marks, write_together
from games.engine.round import Round
from games.models import Game, Seat
from games.store import receipts, rows, wakeups
from games.store.receipts import Done, Key
from games.store.rows import Columns
from games.store.table import Entry, Table

_UNIQUE_VIOLATION, _DEADLOCK = "23505", "40P01"


class Conflict(Exception):
    """Another write came first, and this one did nothing. Load again and decide again."""


@contextmanager
def detecting_conflicts() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        state = getattr(error.__cause__, "sqlstate", None)
        if state in (_UNIQUE_VIOLATION, _DEADLOCK) or "UNIQUE constraint" in str(error):
            raise Conflict from error
        raise


def insert(table: Table) -> None:
    """The rows of a new table, with no log yet. Commit its entries in the same transaction."""
    game = Game.objects.create(
        **rows.fixed_game_row(table), **rows.game_row(table), due_at=table.expires_at
    )
    Seat.objects.bulk_create(
        Seat(game=game, number=number, created_at=table.created_at, **columns)
        for number, columns in enumerate(rows.seat_rows(table))
    )


def commit(
    before: Table, after: Table, entries: Sequence[Entry], ended: Sequence[Round], key: Key | None
) -> None:
    """`ended` has the last state of each round that `after` has left behind.

    The log goes first. Whoever else started from `before` is inserting the same `seq`, so one of
    the two fails there, before it holds any other lock.
    """
    others = [_game(before, after), *_seats(before, after), *_rounds(before, after, ended)]
    if key:
        others.append(receipts.insert(key, Done(after.id, before.version + 1, after.version)))
    news = wakeups.about(after, {*before.user_ids, *after.user_ids})
    write_together(wakeups.attach(_append(after.id, entries), news), *others)
    wakeups.tell_this_process(news)


def reschedule(before: Table, after: Table) -> None:
    """A write with no log entry: when the worker is to look next, and the reminders sent."""
    if not fetch(
        "UPDATE games_game SET due_at = %s, reminders = %s, failures = 0"
        " WHERE id = %s AND version = %s AND reminders = %s RETURNING 1",
        (after.due_at, after.reminders, before.id, before.version, before.reminders),
    ):
        raise Conflict


def _append(game_id: UUID, entries: Sequence[Entry]) -> Statement:
    names = ("game_id", "seq", "type", "at", "round", "seat", "user_id", "fields")
    values = [
        value
        for entry in entries
        for value in (
            *(game_id, entry.seq, str(entry.type), entry.at, entry.round, entry.seat),
            *(entry.user_id, rows.as_json(entry.fields)),
        )
    ]
    return _insert_sql("games_movelogentry", names, len(entries)), values


def _game(before: Table, after: Table) -> Statement:
    columns = _changed(rows.game_row(before), rows.game_row(after))
    if "last_round" in columns:
        columns["last_round"] = rows.as_json(after.last_round)
    # The worker changes these without a new version, so `before` may not know their values.
    columns |= {"due_at": after.due_at, "reminders": after.reminders, "failures": 0}
    return _update("games_game", columns, id=after.id)


def _seats(before: Table, after: Table) -> Iterator[Statement]:
    if _seating(before) == _seating(after):
        return
    for number, pair in enumerate(zip(rows.seat_rows(before), rows.seat_rows(after), strict=True)):
        if columns := _changed(*pair):
            if "user_id" in columns:
                columns |= {"seen_seq": 0, "seen_chat": 0}
            yield _update("games_seat", columns, game_id=after.id, number=number)


def _seating(table: Table) -> object:
    """All that seat rows are made from. Most moves change none of it."""
    return table.places, table.status, table.game and (table.game.scores, table.game.forfeits)


def _rounds(before: Table, after: Table, ended: Sequence[Round]) -> Iterator[Statement]:
    stored = before.game.round if before.game else None
    for round_ in (*ended, after.game.round) if after.game else ():
        if stored is None or round_.number != stored.number:
            yield from _new_round(after.id, round_)
        elif round_ != stored:
            yield _update(
                "games_round", rows.round_row(round_), game_id=after.id, number=round_.number
            )
            for seat, hand in enumerate(round_.hands):
                if hand != stored.hands[seat]:
                    where = {"game_id": after.id, "round_number": round_.number, "seat": seat}
                    yield _update("games_hand", {"cards": " ".join(hand)}, **where)


def _new_round(game_id: UUID, round_: Round) -> Iterator[Statement]:
    columns = {"game_id": game_id, "number": round_.number} | rows.round_row(round_)
    yield _insert_sql("games_round", tuple(columns), 1), list(columns.values())
    yield (
        _insert_sql("games_hand", ("game_id", "round_number", "seat", "cards"), len(round_.hands)),
        [
            value
            for seat, hand in enumerate(round_.hands)
            for value in (game_id, round_.number, seat, " ".join(hand))
        ],
    )


def _changed(old: Columns, new: Columns) -> Columns:
    return {name: value for name, value in new.items() if value != old[name]}


def _update(table: str, columns: Columns, **where: object) -> Statement:
    return _update_sql(table, tuple(columns), tuple(where)), (*columns.values(), *where.values())


@cache
def _update_sql(table: str, names: tuple[str, ...], keys: tuple[str, ...]) -> str:
    assignments = ", ".join(f'"{name}" = %s' for name in names)
    return f"UPDATE {table} SET {assignments} WHERE " + " AND ".join(f"{key} = %s" for key in keys)


@cache
def _insert_sql(table: str, names: tuple[str, ...], count: int) -> str:
    quoted = ", ".join(f'"{name}"' for name in names)
    return f"INSERT INTO {table} ({quoted}) VALUES " + ", ".join([f"({marks(len(names))})"] * count)
