"""A query that the ORM writes once and is run many times: writing costs more than running."""

from typing import Any

from django.db import connection
from django.db.models import BigIntegerField, Expression, QuerySet

from config.db.sql import Row, fetch

_GAP = "\0"


class Parameter(Expression):
    """Stands in a query for the one id that differs from run to run."""

    def __init__(self) -> None:
        super().__init__(output_field=BigIntegerField())

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class Compiled:
    """Its other values become part of its text, so they must be constants of ours.

    Postgres then plans for them: a rare status needs another index than a common one.
    """

    def __init__(self, rows: QuerySet[Any, Any]) -> None:
        sql, values = rows.query.sql_with_params()
        quoted = connection.schema_editor().quote_value
        text = sql % tuple(_GAP if isinstance(each, Parameter) else quoted(each) for each in values)
        self._sql, self._uses = text.replace("%", "%%").replace(_GAP, "%s"), text.count(_GAP)

    def fetch(self, value: int) -> list[Row]:
        return fetch(self._sql, [value] * self._uses)
