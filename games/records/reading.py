"""From the bytes of a saved record to JSON, however an editor or a shell has saved them."""

import json

from games.records.values import BadRecord, show


def parse(data: bytes) -> object:
    """Read JSON in UTF-8, UTF-16 or UTF-32, with or without a byte-order mark."""
    # All that is checked is ASCII, so a stray byte matters only if it lands in a checked value.
    text = data.decode(json.detect_encoding(data), "replace").lstrip("\ufeff")
    text = text.rstrip("\x1a\0")  # Some Windows tools end a file with these.
    if not text.strip():
        raise BadRecord("the file is empty")
    if text.startswith("HTTP/"):
        raise BadRecord("the file starts with HTTP headers. Save the body alone (curl without -i)")
    if text.lstrip().startswith("<"):
        raise BadRecord("this is a web page, not JSON. Save the reply of games/ID/record/")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise BadRecord(f"not JSON at {where}: {error.msg.removesuffix(' at')}") from None
    except RecursionError:
        raise BadRecord("not a record: it is nested too deeply") from None
    except ValueError:
        raise BadRecord("not a record: a number in it has too many digits") from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """A field given twice could show a reader one value and the checker another."""
    fields: dict[str, object] = {}
    for name, value in pairs:
        if name in fields:
            raise BadRecord(f"the field {show(name)} is given twice in one object")
        fields[name] = value
    return fields
