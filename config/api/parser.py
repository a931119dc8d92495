"""The one reader of JSON from outside. What it returns is safe to store and to send back."""

import json
from typing import Any

import orjson
from django.utils.translation import gettext as _

from config.api.problems import Problem

MAX_DEPTH = 32


def parse_json(raw: bytes) -> Any:
    """Parses a body, which if empty is `{}`. orjson refuses lone surrogates, NaN and infinities."""
    try:
        # Windows tools add a byte-order mark, and PowerShell writes UTF-16.
        text = raw.decode(json.detect_encoding(raw))
        value = orjson.loads(text.strip() or "{}")
    except UnicodeDecodeError:
        raise Problem("malformed", _("The body is not UTF-8. Send JSON in UTF-8.")) from None
    except orjson.JSONDecodeError as error:
        # Translators: {fault} is the JSON parser's own message, in English.
        detail = _("The body is not JSON: {fault} at line {line}, column {column}.")
        detail = detail.format(fault=error.msg, line=error.lineno, column=error.colno)
        raise Problem("malformed", detail) from None
    _check(value, 1)
    return value


def _check(value: Any, depth: int) -> None:
    if isinstance(value, str):
        if "\0" in value:
            raise Problem("malformed", _("The body holds a NUL character. Take it out."))
    elif isinstance(value, dict | list):
        if depth > MAX_DEPTH:
            detail = _("The body is nested more than {depth} deep.").format(depth=MAX_DEPTH)
            raise Problem("malformed", detail)
        for inner in (*value, *value.values()) if isinstance(value, dict) else value:
            _check(inner, depth + 1)
