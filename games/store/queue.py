"""The worker's queue. It is the games table, so a move and its next due time commit together."""

from datetime import datetime, timedelta
from uuid import UUID

from config.db.sql import as_uuid, fetch, is_postgres

LEASE = timedelta(seconds=5)
MAX_BACKOFF_SECONDS = 300

_DUE = """
    SELECT id FROM (
        SELECT id, due_at, ROW_NUMBER() OVER (PARTITION BY host_id ORDER BY due_at) AS place
        FROM games_game WHERE due_at <= %s
    ) AS due WHERE place <= %s ORDER BY place, due_at LIMIT 100
"""
_CLAIM = """
    UPDATE games_game SET due_at = %s
    WHERE id = (SELECT id FROM games_game WHERE id = %s AND due_at <= %s {lock})
    RETURNING failures
"""
# A lease that a crash loses does no harm, so its commit need not wait for the disk.
_UNFLUSHED = ", set_config('synchronous_commit', 'off', true)"
_BACK_OFF = """
    UPDATE games_game SET due_at = %s, failures = %s
    WHERE id = (SELECT id FROM games_game WHERE id = %s AND due_at IS NOT NULL {lock})
"""


def due(now: datetime, per_host: int = 4) -> list[UUID]:
    """The games to attend to next: only a few of each host's, so that nobody starves the others."""
    return [as_uuid(game_id) for (game_id,) in fetch(_DUE, (now, per_host))]


def claim(game_id: UUID, now: datetime) -> int | None:
    """Takes a lease on a due game and returns its failures so far; None if another has it.

    The lease only saves work. If it runs out, a commit still lets just one worker's move in.
    """
    sql = _CLAIM.format(lock=_unless_locked()) + (_UNFLUSHED if is_postgres() else "")
    rows = fetch(sql, (now + LEASE, game_id, now))
    return int(rows[0][0]) if rows else None


def back_off(game_id: UUID, failures: int, now: datetime) -> None:
    """Puts a game off after a failure, longer each time. `failures` counts the earlier ones."""
    pause = timedelta(seconds=min(2**failures, MAX_BACKOFF_SECONDS))
    fetch(_BACK_OFF.format(lock=_unless_locked()), (now + pause, min(failures + 1, 1000), game_id))


def _unless_locked() -> str:
    return "FOR NO KEY UPDATE SKIP LOCKED" if is_postgres() else ""
