"""The one reader of JSON from outside. What it returns is safe to store and to send back."""

import json
from typing import Any

import orjson

from config.api.problems import Problem

MAX_DEPTH = 32


def parse_json(raw: bytes) -> Any:
    """Parses a body, which if empty is `{}`. orjson refuses lone surrogates, NaN and infinities."""
    try:
        # Windows tools add a byte-order mark, and PowerShell writes UTF-16.
        text = raw.decode(json.detect_encoding(raw))
        value = orjson.loads(text.strip() or "{}")
    except UnicodeDecodeError:
        raise Problem("malformed", "The body is not UTF-8. Send JSON in UTF-8.") from None
    except orjson.JSONDecodeError as error:
        raise Problem(
            "malformed",
            f"The body is not JSON: {error.msg} at line {error.lineno}, column {error.colno}.",
        ) from None
    _check(value, 1)
    return value


def _check(value: Any, depth: int) -> None:
    if isinstance(value, str):
        if "\0" in value:
            raise Problem("malformed", "The body holds a NUL character. Take it out.")
    elif isinstance(value, dict | list):
        if depth > MAX_DEPTH:
            raise Problem("malformed", f"The body is nested more than {MAX_DEPTH} deep.")
        for inner in (*value, *value.values()) if isinstance(value, dict) else value:
            _check(inner, depth + 1)
