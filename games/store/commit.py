"""Writes the rows in which two states of a table differ, all or nothing."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import DatabaseError, IntegrityError

from accounts.auth.tokens import Claim
from games.engine.log import by_hand, read_move
from games.engine.round import Round
from games.models import Game, Seat
from games.store import conditional_write, group_commit, receipts, recent, rows, wakeups
from games.store.conditional_write import Change
from games.store.damage import Damaged
from games.store.receipts import Done, Key
from games.store.rows import Columns
from games.store.table import Entry, Table

_NUMBERED, _HAND = ("game_id", "number"), ("game_id", "round_number", "seat")


class Conflict(Exception):
    """Another write came first, and this one did nothing. Load again and decide again."""


@contextmanager
def detecting_conflicts() -> Iterator[None]:
    """Turns a key that a parallel request has just used into Conflict. Other errors are faults."""
    try:
        yield
    except DatabaseError as error:
        if _repeats_a_key(error, "games_receipt"):
            raise Conflict from error
        raise


def _repeats_a_key(error: DatabaseError, table: str) -> bool:
    if diagnosis := getattr(error.__cause__, "diag", None):
        return bool(diagnosis.constraint_name == f"{table}_pkey")
    return str(error).startswith(f"UNIQUE constraint failed: {table}.")


def insert(table: Table) -> None:
    """The rows of a new table, with no log yet. Commit its entries in the same transaction."""
    game = Game.objects.create(
        **rows.fixed_game_row(table), **rows.game_row(table), due_at=table.expires_at
    )
    Seat.objects.bulk_create(
        Seat(game=game, number=number, created_at=table.created_at, **columns)
        for number, columns in enumerate(rows.seat_rows(table))
    )


class Commit:
    """The write that turns `before` into `after`, worked out with no database.

    It applies only if `before` is what is stored, and `claim` is true. `ended` has the last state
    of each round that `after` has left behind.
    """

    def __init__(
        self,
        before: Table,
        after: Table,
        entries: Sequence[Entry],
        ended: Sequence[Round],
        key: Key | None,
        claim: Claim | None = None,
    ) -> None:
        changes = [_game(after), *_seats(before, after), *_rounds(before, after, ended)]
        changes += [Change("games_movelogentry", rows.entry_row(after, e)) for e in entries]
        if key:
            done = Done(after.id, before.version + 1, after.version)
            changes.append(Change("games_receipt", receipts.row(key, done)))
        self._moved = _moved(before, after, entries)
        wake_up = wakeups.about(after, {*before.user_ids, *after.user_ids}, self._moved)
        self._write = conditional_write.Write(before, changes, wake_up, claim)
        self.step = recent.Step(after, entries)

    def write(self) -> None:
        """Writes the rows on this thread's connection. Raises Conflict."""
        try:
            if not conditional_write.apply(self._write):
                raise Conflict
        except IntegrityError as error:
            # The game's row was as loaded, so it is no other writer that has made these.
            if any(_repeats_a_key(error, f"games_{n}") for n in ("movelogentry", "round", "hand")):
                fault = "its game row is behind its log or its rounds"
                raise Damaged(self.step.table.id, fault) from None
            raise
        self._written()

    async def try_to_write(self) -> bool:
        """Writes from the event loop, in a group. False if nothing was written."""
        if written := await group_commit.commit(self._write):
            self._written()
        return written

    def _written(self) -> None:
        if self._moved:
            recent.put(self.step)
        wakeups.tell_this_process(self._write.wake_up)


def _moved(before: Table, after: Table, entries: Sequence[Entry]) -> wakeups.Moved | None:
    """The commit as a move that a player made by hand, if it is one and the game goes on."""
    if not entries or after.over or before.on_turn is None:
        return None
    first = entries[0]
    if not by_hand(first.fields):
        return None
    states = before.version, before.stamp, after.version, after.stamp
    return wakeups.Moved(*states, before.on_turn, first.at, read_move(first.type, first.fields))


def _game(after: Table) -> Change:
    """The game's row, always with the same columns, so that a group's moves have one shape."""
    row = rows.game_row(after) | {
        "id": after.id,
        "stamp": after.stamp,
        "due_at": after.due_at,
        "reminders": after.reminders,
        "failures": 0,
    }
    return Change("games_game", row, ("id",))


def _seats(before: Table, after: Table) -> Iterator[Change]:
    if _seating(before) == _seating(after):
        return
    for number, pair in enumerate(zip(rows.seat_rows(before), rows.seat_rows(after), strict=True)):
        if columns := _changed(*pair):
            if "user_id" in columns:
                columns |= {"seen_seq": 0, "seen_chat": 0}
            yield Change("games_seat", columns | {"game_id": after.id, "number": number}, _NUMBERED)


def _seating(table: Table) -> object:
    """All that seat rows are made from. Most moves change none of it."""
    return table.places, table.status, table.game and (table.game.scores, table.game.forfeits)


def _rounds(before: Table, after: Table, ended: Sequence[Round]) -> Iterator[Change]:
    stored, game = before.game.round if before.game else None, {"game_id": after.id}
    for round_ in (*ended, after.game.round) if after.game else ():
        row = rows.round_row(round_) | game | {"number": round_.number}
        if stored is None or round_.number != stored.number:
            yield Change("games_round", row)
            yield from (Change("games_hand", game | hand) for hand in rows.hand_rows(round_))
        elif round_ != stored:
            yield Change("games_round", row, _NUMBERED)
            for seat, hand in enumerate(round_.hands):
                if hand != stored.hands[seat]:
                    yield Change("games_hand", game | rows.hand_row(round_, seat), _HAND)


def _changed(old: Columns, new: Columns) -> Columns:
    return {name: value for name, value in new.items() if value != old[name]}
