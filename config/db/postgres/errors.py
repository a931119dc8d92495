"""Names as outages the errors that come from the state of the database, not from our queries."""

from types import TracebackType

from django.db import OperationalError
from django.db.utils import DatabaseErrorWrapper
from psycopg import errors

from config.db.postgres import pool

NEEDS_SESSIONS = (
    "the pooler gives each transaction another session, but this server relies on LISTEN, "
    "prepared statements and session settings, so put the pooler in session mode"
)


class ReadOnly(OperationalError):
    """The database takes no writes for now, as a standby does until it is promoted."""


class Translator(DatabaseErrorWrapper):
    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        if error is None:
            return
        if isinstance(error, errors.ReadOnlySqlTransaction):
            # Only a new session may find another host, or a setting that has been put back.
            pool.retire_all()
            raise ReadOnly(*error.args) from error
        if isinstance(error, errors.InvalidSqlStatementName | errors.DuplicatePreparedStatement):
            pool.retire_all()
            raise OperationalError(NEEDS_SESSIONS) from error
        super().__exit__(kind, error, traceback)
