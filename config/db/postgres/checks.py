"""What is checked of Postgres, and of any pooler before it, when a server or a worker starts."""

import logging

from django.db import OperationalError, connection

from config.db.postgres import capacity, pool
from config.db.postgres.errors import NEEDS_SESSIONS
from config.db.postgres.hosts import Connection

# Of each process: one to work with and one for LISTEN, and then one for each thread that is busy.
LEAST_CONNECTIONS = 2
BUSY_CONNECTIONS = 7
logger = logging.getLogger(__name__)


def require_sessions() -> None:
    """Raises OperationalError behind a pooler that shares a session among its clients."""
    with connection.wrap_database_errors:
        connection.ensure_connection()
        ours = connection.connection
        sessions = {_session(ours)}
        if sessions == {ours.info.backend_pid}:  # A pooler makes that number up.
            return
        with pool.connect_aside() as other:
            for _ in range(3):
                theirs = _session(other)
                sessions |= {_session(ours), _session(ours)}
                if len(sessions) > 1 or theirs in sessions:
                    raise OperationalError(NEEDS_SESSIONS)


def warn_of_few_connections(processes: int) -> None:
    with connection.wrap_database_errors:
        connection.ensure_connection()
        most = capacity.seen_from(connection.connection).most
    if most < processes * BUSY_CONNECTIONS:
        logger.warning(
            "Postgres admits %d connections. These %d processes need %d, and use about %d when "
            "busy; with fewer, requests wait or get 503. Raise max_connections, or lower "
            "--workers.",
            *(most, processes, processes * LEAST_CONNECTIONS, processes * BUSY_CONNECTIONS),
        )


def _session(conn: Connection) -> int:
    [(pid,)] = conn.execute("SELECT pg_backend_pid()")
    return int(pid)
