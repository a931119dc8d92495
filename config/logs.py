"""The log as programs read it."""

import logging
from typing import Any

from pythonjsonlogger.core import RESERVED_ATTRS
from pythonjsonlogger.orjson import OrjsonFormatter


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

    def add_fields(self, fields: dict[str, Any], record: logging.LogRecord, said: Any) -> None:
        super().add_fields(fields, record, said)
        if isinstance(record.args, dict):
            fields.update(record.args)
