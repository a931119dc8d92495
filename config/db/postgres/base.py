"""Django's Postgres backend, with connections from the pool."""

from functools import cached_property, partial
from typing import Any

from django.db.backends.postgresql import base
from django.db.utils import DatabaseErrorWrapper

from config.db.postgres import hosts, pool, watchdog
from config.db.postgres.errors import Translator
from config.db.postgres.hosts import Connection, Parameters

# A process that froze with a lock in hand must not hold a game up for ever.
TIMEOUTS = {"lock_timeout": "5s", "idle_in_transaction_session_timeout": "60s"}
# Set after connecting, since poolers refuse startup options. The operator's own options win.
_SET_TIMEOUTS = """
    SELECT set_config(name, ours, false)
    FROM pg_settings JOIN unnest(%s::text[], %s::text[]) AS wanted (name, ours) USING (name)
    WHERE source <> 'client'
"""


class DatabaseWrapper(base.DatabaseWrapper):
    @cached_property
    def wrap_database_errors(self) -> DatabaseErrorWrapper:
        return Translator(self)

    def get_new_connection(self, conn_params: Parameters) -> Any:
        return pool.obtain(self, partial(self._open, conn_params))

    def adopt(self, conn: Connection) -> None:
        """What `connect` does, less the work that was done when `conn` was opened."""
        self.connection, self.autocommit, self.run_on_commit = conn, True, []
        self.closed_in_transaction = self.needs_rollback = False

    def _open(self, parameters: Parameters) -> Connection:
        conn = hosts.connect(super().get_new_connection, parameters)
        conn.autocommit = True
        watchdog.include(conn)
        with watchdog.watching(conn):
            conn.execute(_SET_TIMEOUTS, [list(TIMEOUTS), list(TIMEOUTS.values())])
        return conn
