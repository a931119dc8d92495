"""The one pipeline for changing a game: load, decide, commit, and start again if overtaken."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import count
from typing import NamedTuple, TypeVar
from uuid import UUID

from django.db import connection, transaction
from django.utils.translation import gettext as _
from prometheus_client import Counter

from config import clock
from config.api.problems import Problem
from config.db.sql import fetch
from games.api.sentences import translate
from games.engine.log import MOVE_TYPES, EntryType
from games.engine.moves import IllegalMove
from games.play import hooks, schedule
from games.play.draft import Draft
from games.play.tables import no_such_game, stored
from games.store import damage, locks, receipts, stamps
from games.store.commit import Commit, Conflict, detecting_conflicts
from games.store.load import load_with_receipt
from games.store.receipts import Done, Key
from games.store.table import Entry, Table

T = TypeVar("T")
# Each lost race means that someone else's write got in, so only a flood reaches this.
ATTEMPTS = 40
MOVES = Counter("eights_moves", "Moves committed.", ["by"])
CONFLICTS = Counter("eights_conflicts", "Writes that lost a race and were decided again.")
_moves_by = cache(MOVES.labels)


class Outcome(NamedTuple):
    table: Table
    entries: list[Entry]
    repeat_of: Done | None = None  # Set if the key was used before; then nothing was changed.


def change(game_id: UUID, decide: Callable[[Draft], None], key: Key | None = None) -> Outcome:
    """Loads a game, has `decide` change its draft, and commits that.

    `decide` may run several times, each on a fresh draft, and raises a Problem to refuse.
    """
    attempts = count()

    def attempt() -> Outcome:
        table, done = load_with_receipt(game_id, key)
        if table is None:
            raise no_such_game()
        if done:
            return Outcome(table, [], done)
        draft = Draft(table, clock.now())
        try:
            decide(draft)
        except IllegalMove as refusal:
            raise Problem(refusal.code, translate(refusal.message)) from None
        # The attempt before may have failed because the game is locked.
        save(draft, key, queue=next(attempts) > 0)
        return Outcome(saved(draft), draft.entries)

    return until_settled(attempt)


def until_settled(attempt: Callable[[], T]) -> T:
    for _attempt in range(ATTEMPTS):
        try:
            with detecting_conflicts():
                return attempt()
        except Conflict:
            CONFLICTS.inc()
        except damage.Damaged as found:
            # Here, because the attempt's own transaction has been rolled back.
            raise damage.noted(found.game_id, found.fault) from None
    raise Problem("unavailable", _("This game is changing too fast. Try again in a moment."))


def once(key: Key | None, write: Callable[[], Done]) -> Done:
    """Runs a write that is no log entry in a transaction, unless its key was used before."""

    def attempt() -> Done:
        if done := receipts.find(key):
            return done
        with transaction.atomic():
            done = write()
            if key:
                fetch(*receipts.insert(key, done))
        return done

    return until_settled(attempt)


def save(draft: Draft, key: Key | None, *, queue: bool = False) -> None:
    """Commits a draft with its effects. Raises Conflict.

    A plain move is one statement, which fails rather than wait for a lock unless `queue` is set.
    """
    make_ready(draft)
    if queue or draft.effects or connection.in_atomic_block:
        with transaction.atomic():
            locks.take(accounts=_newcomers(draft), games=[draft.table.id])
            _write(draft, key)
    else:
        _write(draft, key)
    count_moves(draft.entries)


def make_ready(draft: Draft) -> None:
    """Gives a draft its new stamp, and all the effects that its commit is to have."""
    finish(draft, stamps.fresh())
    for hook in hooks.before_commit:
        hook(draft)


def count_moves(committed: Iterable[Entry]) -> None:
    for entry in committed:
        if entry.type in MOVE_TYPES:
            _moves_by(entry.fields["by"]).inc()


def saved(draft: Draft) -> Table:
    """A saved draft's table. The effects that end a rated game add the changes of rating to it."""
    table = draft.table
    return stored(table.id) if draft.entries and table.over and table.rated else table


def finish(draft: Draft, stamp: int) -> None:
    """Makes the draft's table what is to be stored."""
    if draft.entries:
        version, due_at = draft.entries[-1].seq, schedule.next_due(draft.table, draft.now)
        draft.update(version=version, updated_at=draft.now, due_at=due_at, stamp=stamp)
        if draft.table.over:
            draft.effects += [partial(effect, draft.table) for effect in hooks.on_game_end]
    elif draft.table is not draft.before:
        draft.update(stamp=stamp)


def _newcomers(draft: Draft) -> list[int]:
    """The accounts that the draft seats or invites. Its effects check them, so they are locked."""
    arrivals = (EntryType.JOIN, EntryType.INVITE)
    return [entry.user_id for entry in draft.entries if entry.user_id and entry.type in arrivals]


def _write(draft: Draft, key: Key | None) -> None:
    if draft.table is not draft.before:
        Commit(draft.before, draft.table, draft.entries, draft.ended_rounds, key).write()
    elif key:
        fetch(*receipts.insert(key, Done(draft.table.id)))
    for effect in draft.effects:
        effect()
