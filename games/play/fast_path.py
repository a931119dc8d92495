"""A move made, or followed, on a table that this process has cached, so that nothing is loaded.

Only a commit counts here. Whatever else happens may be owed to a stale table, so it is left to the
ordinary way, which starts from the database.
"""

from contextlib import AbstractContextManager, nullcontext, suppress
from uuid import UUID

from django.db import connection, transaction

from accounts.auth.tokens import Claim
from config import clock
from config.api.problems import Problem
from games.engine.moves import IllegalMove, Move
from games.play import turns, writing
from games.play.draft import Draft
from games.store import recent
from games.store.commit import Commit, Conflict, detecting_conflicts
from games.store.receipts import Key
from games.store.recent import Step
from games.store.wakeups import Moved


def prepare(
    game_id: UUID,
    user_id: int,
    wanted: Move,
    version: int | None,
    key: Key | None,
    claim: Claim | None = None,
) -> Commit | None:
    """The move as a commit that also needs `claim` to be true. It reads nothing.

    None if the move would be refused, or is more than its own rows, as the end of a game is.
    """
    if (table := recent.latest(game_id)) is None:
        return None
    if table.on_turn != user_id:  # To word that refusal may take a query.
        return None
    draft = Draft(table, clock.now())
    if draft.out_of_time:  # An outage may be about to put the limit off.
        return None
    try:
        turns.play(draft, user_id, wanted, version)
    except (Problem, IllegalMove):
        return None
    writing.make_ready(draft)
    if draft.effects:
        return None
    return Commit(table, draft.table, draft.entries, draft.ended_rounds, key, claim)


def make(prepared: Commit) -> bool:
    """Commits a prepared move. False if it has done nothing."""
    # In a transaction, a key that was used before would spoil all that follows.
    with suppress(Conflict, Problem), detecting_conflicts(), _apart():
        prepared.write()
        writing.count_moves(prepared.step.entries)
        return True
    return False


async def make_on_the_loop(prepared: Commit) -> bool:
    """Like `make`, in one transaction with other moves."""
    if made := await prepared.try_to_write():
        writing.count_moves(prepared.step.entries)
    return made


def _apart() -> AbstractContextManager[object]:
    return transaction.atomic() if connection.in_atomic_block else nullcontext()


def follow(game_id: UUID, moved: Moved) -> Step | None:
    """The table after a move that some process has committed. None if it must be loaded."""
    if step := recent.find(game_id, moved.version, moved.stamp):
        return step
    if (before := recent.find(game_id, moved.from_version, moved.from_stamp)) is None:
        return None
    draft = Draft(before.table, moved.at)
    turns.play(draft, moved.user_id, moved.move)
    writing.finish(draft, moved.stamp)
    recent.put(step := Step(draft.table, draft.entries))
    return step
