"""The two formats of the log. Neither lets a traceback quote a stored row."""

import logging
from collections.abc import Iterator
from typing import Any

from pythonjsonlogger.core import RESERVED_ATTRS
from pythonjsonlogger.orjson import OrjsonFormatter


class TextLines(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s %(message)s")

    def formatException(self, ei: Any) -> str:
        return _without_rows(super().formatException(ei), ei[1])


class JsonLines(OrjsonFormatter):
    """Formats each record as one line of JSON. A message's named arguments are fields too."""

    def __init__(self) -> None:
        renamed = {"levelname": "level", "name": "logger", "exc_info": "traceback"}
        super().__init__(
            ["levelname", "name", "message"],
            rename_fields=renamed,
            timestamp="time",
            # Django attaches the request, whose text has the query string and so invite codes.
            reserved_attrs=[*RESERVED_ATTRS, "request", "color_message"],
        )

    def formatException(self, ei: Any) -> str:
        return _without_rows(str(super().formatException(ei)), ei[1])

    def add_fields(self, fields: dict[str, Any], record: logging.LogRecord, said: Any) -> None:
        super().add_fields(fields, record, said)
        if isinstance(record.args, dict):
            fields.update(record.args)


def _without_rows(traceback: str, error: BaseException | None) -> str:
    """Keeps only the first line of what Postgres said.

    The rest quotes the row or the statement, and so hands, hashes and the secrets of webhooks.
    """
    quoted = {
        line.strip(" |")
        for each in _chain(error)
        if hasattr(each, "pgresult")
        for line in str(each).split("\n")[1:]
    }
    return "\n".join(line for line in traceback.split("\n") if line.strip(" |") not in quoted)


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    """An error and all that its traceback shows with it."""
    waiting, seen = [error], set()
    while waiting:
        if (each := waiting.pop()) is not None and id(each) not in seen:
            seen.add(id(each))
            yield each
            waiting += [each.__cause__, each.__context__]
            waiting += each.exceptions if isinstance(each, BaseExceptionGroup) else ()
