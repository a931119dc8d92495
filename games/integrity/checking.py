"""Checks a stored game against its log. What it says of a live game names places, never cards."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple
from uuid import UUID

import orjson
from django.db import connection

from config.api.fields import MAX_INTEGER
from config.db.sql import is_postgres
from games.engine.autoplay import forced_move
from games.engine.log import SEATING_TYPES, EntryType, read_move, write
from games.engine.moves import IllegalMove
from games.engine.plan import could_be_planned, remainder
from games.engine.round import Round as RoundState
from games.engine.sight import EVERYTHING
from games.history.selectors import record
from games.models import Game, Hand, Round, Seat, Status
from games.projections.log import entry_view
from games.records.referee import ABORTS
from games.records.replay import Replayed
from games.records.verify import BadRecord, verify
from games.store import log, rows
from games.store.damage import Damaged
from games.store.load import load
from games.store.rows import Columns
from games.store.table import Entry, Table

_FROM_THE_LOG = ("status", "round_number", "last_round", "waiting_on_id", "winner", "end_reason")


class Fault(Exception):
    """The first thing wrong with a game."""


class Stored(NamedTuple):
    table: Table
    entries: list[Entry]
    game: Columns
    seats: list[Columns]
    rounds: list[Columns]
    hands: list[Columns]


def check(game_id: UUID) -> None:
    """Compares a game's rows with a replay of its log. Raises Fault."""
    try:
        stored = _read(game_id)
    except Damaged as damaged:
        raise Fault(damaged.fault) from None
    _check_numbering(stored)
    if stored.table.over:
        _check_record(stored.table)
    right, rounds = replayed(stored.table, stored.entries)
    game = rows.game_row(right)
    fixed = {"host_id": right.host_id, "players": len(right.places)}
    _compare("the game row", stored.game, {name: game[name] for name in _FROM_THE_LOG} | fixed)
    seats = [{"number": seat} | row for seat, row in enumerate(rows.seat_rows(right))]
    _compare_all("seat", "seat {number}", stored.seats, seats)
    round_rows = [{"number": each.number} | rows.round_row(each) for each in rounds]
    _compare_all("round", "round {number}", stored.rounds, round_rows)
    hands = [hand for each in rounds for hand in rows.hand_rows(each)]
    _compare_all("hand", "seat {seat}'s hand in round {round_number}", stored.hands, hands)


@contextmanager
def _snapshot() -> Iterator[None]:
    """Reads as of one moment, holding up no move. On SQLite `atomic` would take the write lock."""
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("BEGIN ISOLATION LEVEL REPEATABLE READ" if is_postgres() else "BEGIN")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _read(game_id: UUID) -> Stored:
    with _snapshot():
        game = Game.objects.filter(pk=game_id).values().first()
        if game is None:
            raise Fault("there is no such game")
        table = load(game_id)
        if table is None:
            raise Fault("it has no seats")
        hands = Hand.objects.filter(game=game_id).order_by("round_number", "seat")
        return Stored(
            table,
            log.read(log.Range(game_id, 0, MAX_INTEGER)),
            dict(game),
            [dict(row) for row in Seat.objects.filter(game=game_id).order_by("number").values()],
            [dict(row) for row in Round.objects.filter(game=game_id).order_by("number").values()],
            [dict(row) for row in hands.values()],
        )


def _check_numbering(stored: Stored) -> None:
    for seq, entry in enumerate(stored.entries, start=1):
        if entry.seq != seq:
            raise Fault(f"seq {seq} is missing from the log")
    if (last := len(stored.entries)) != stored.table.version:
        raise Fault(f"its version is {stored.table.version}, but the log ends at seq {last}")


def _check_record(table: Table) -> None:
    try:
        verify(orjson.loads(orjson.dumps(record(table), option=orjson.OPT_UTC_Z)))
    except BadRecord as fault:
        # A game may be wrong in the very column that says it is over.
        ended = log.read(log.Range(table.id, table.version - 1, table.version))
        if not ended or ended[0].type != EntryType.GAME_END:
            raise Fault("it is stored as over, but its log has no game_end") from None
        raise Fault(str(fault)) from None


def replayed(table: Table, entries: Sequence[Entry]) -> tuple[Table, list[RoundState]]:
    """The table that the log gives, and the last state of each of its rounds."""
    replay = Replayed(table.rules, len(table.places), table.shuffle, table.max_rounds)
    accounts: dict[int | None, int | None] = {}
    host_id = table.host_id
    rounds: dict[int, RoundState] = {}
    for entry in entries:
        _follow(replay, entry)
        if entry.type in SEATING_TYPES:
            sits = entry.type in (EntryType.JOIN, EntryType.INVITE)
            accounts[entry.seat] = entry.user_id if sits else None
            if replay.arrivals:
                host_id = accounts[replay.arrivals[0]] or host_id
        if replay.game:
            rounds[replay.game.round.number] = replay.game.round
    if replay.due:
        raise Fault(f"the log stops short of the {write(replay.due).type} that must come next")
    places = [
        kept._replace(
            state=place.state,
            user_id=accounts.get(seat),
            bot=place.bot or "",
            timeouts=replay.timeouts[seat],
            forfeit_reason=replay.forfeit_reasons[seat],
            plan=remainder(kept.plan, replay.game, seat) if kept.plan and replay.game else None,
        )
        for seat, (place, kept) in enumerate(zip(replay.places, table.places, strict=True))
    ]
    right = table._replace(
        status=_status(replay),
        host_id=host_id,
        places=tuple(places),
        game=replay.game,
        last_round=replay.last_round,
        winner=replay.winner,
        end_reason=replay.end_reason or "",
    )
    return right, list(rounds.values())


def _follow(replay: Replayed, entry: Entry) -> None:
    misplaced = Fault(f"seq {entry.seq}: the rules do not allow this entry here")
    if not _can_come_next(replay, entry):
        raise misplaced
    if entry.fields.get("auto") and not _was_forced(replay, entry):
        raise Fault(f"seq {entry.seq}: it is marked `auto`, but the move was not forced")
    if entry.fields.get("planned") and not _fits_a_plan(replay, entry):
        raise Fault(f"seq {entry.seq}: it is marked `planned`, but no plan makes that move")
    try:
        event = replay.follow(entry_view(entry, EVERYTHING))
    except IllegalMove:
        raise misplaced from None
    if event:
        type_, round_number, seat, fields = write(event)
        found = entry.fields | {"type": entry.type, "round": entry.round, "seat": entry.seat}
        right = {"type": type_, "round": round_number, "seat": seat} | fields
        _compare(f"seq {entry.seq}", found, right)


def _can_come_next(replay: Replayed, entry: Entry) -> bool:
    """Whether the entry is fit to replay, which takes its type and its seat on trust."""
    if entry.type in (EntryType.DEAL, EntryType.ROUND_END):
        return replay.game is None or replay.due is not None
    return entry.type == EntryType.GAME_END or entry.seat in range(len(replay.places))


def _was_forced(replay: Replayed, entry: Entry) -> bool:
    move = read_move(entry.type, entry.fields)
    return replay.game is not None and move == forced_move(replay.game)


def _fits_a_plan(replay: Replayed, entry: Entry) -> bool:
    move = read_move(entry.type, entry.fields)
    return replay.game is not None and could_be_planned(replay.game, move)


def _status(replay: Replayed) -> Status:
    if replay.end_reason:
        return Status.ABORTED if replay.end_reason in ABORTS else Status.FINISHED
    return Status.ACTIVE if replay.game else Status.WAITING


def _compare_all(kind: str, where: str, found: Sequence[Columns], right: Sequence[Columns]) -> None:
    if len(found) != len(right):
        raise Fault(f"it has {len(found)} {kind} rows, but the log gives {len(right)}")
    for row, right_row in zip(found, right, strict=True):
        _compare(where.format(**right_row), row, right_row)


def _compare(where: str, found: Columns, right: Columns) -> None:
    for name, value in right.items():
        if found.get(name) != value:
            raise Fault(f"{where}: `{name}` is not what replaying the log gives")
