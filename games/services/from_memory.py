"""A move made, or followed, on a table that this process remembers, so that nothing is loaded.

Only a commit counts here. Whatever else happens may be owed to a stale table, so it is left to the
ordinary way, which starts from the database.
"""

from uuid import UUID

from config import clock
from config.database import Statement
from config.http.problems import Problem
from games.engine.moves import IllegalMove, Move
from games.services import turns, writing
from games.services.draft import Draft
from games.store import recent
from games.store.commit import Conflict, detecting_conflicts
from games.store.receipts import Key
from games.store.recent import Step
from games.store.wakeups import Moved


def move(
    game_id: UUID,
    user_id: int,
    wanted: Move,
    version: int | None,
    key: Key | None,
    provided: Statement | None = None,
) -> Step | None:
    """Commits the move if the SQL condition `provided` holds. None if it has done nothing."""
    if (table := recent.latest(game_id)) is None:
        return None
    draft = Draft(table, clock.now())
    if draft.out_of_time:  # An outage may be about to put the limit off.
        return None
    try:
        turns.play(draft, user_id, wanted, version)
        with detecting_conflicts():
            writing.save(draft, key, provided=provided)
    except (Problem, IllegalMove, Conflict):
        return None
    return Step(writing.saved(draft), draft.entries)


def follow(game_id: UUID, moved: Moved) -> Step | None:
    """The table after a move that some process has committed. None if it must be loaded."""
    if step := recent.find(game_id, moved.version, moved.stamp):
        return step
    if (before := recent.find(game_id, moved.from_version, moved.from_stamp)) is None:
        return None
    draft = Draft(before.table, moved.at)
    turns.play(draft, moved.user_id, moved.move)
    writing.finish(draft, moved.stamp)
    recent.remember(step := Step(draft.table, draft.entries))
    return step
