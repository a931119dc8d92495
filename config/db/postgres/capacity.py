"""How many connections Postgres has for us."""

from typing import NamedTuple

from config.db.postgres.hosts import Connection

MAX_SPARE = 8
# The tightest of three limits: the server's, the role's and the database's. -1 is none.
# `reserved_connections` came with Postgres 16.
_CAPACITY = """
    SELECT min(most), min(most - used)
    FROM pg_roles, pg_database, LATERAL (
        SELECT count(*), count(*) FILTER (WHERE usename = rolname),
            count(*) FILTER (WHERE datid = pg_database.oid)
        FROM pg_stat_activity WHERE datid IS NOT NULL
    ) AS open (in_all, of_role, of_database), LATERAL (VALUES
        (current_setting('max_connections')::int
            - current_setting('superuser_reserved_connections')::int
            - coalesce(current_setting('reserved_connections', true)::int, 0), in_all),
        (rolconnlimit, of_role),
        (datconnlimit, of_database)
    ) AS limits (most, used)
    WHERE rolname = session_user AND datname = current_database() AND most >= 0
"""


class Capacity(NamedTuple):
    most: int
    free: int

    @property
    def scarce(self) -> bool:
        """Whether so few are free that they belong to processes with no connection yet."""
        return self.free < min(MAX_SPARE, self.most // 2)


def seen_from(conn: Connection) -> Capacity:
    [(most, free)] = conn.execute(_CAPACITY)
    return Capacity(most, free)
