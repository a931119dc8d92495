"""From the bytes of a saved record to JSON."""

import json

from games.records.values import BadRecord, show


def parse(data: bytes) -> object:
    """Read JSON in UTF-8, UTF-16 or UTF-32, with or without a byte-order mark."""
    try:
        return json.loads(data, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise BadRecord(_why_not_json(error)) from None
    except UnicodeDecodeError:
        raise BadRecord("the file is not Unicode text. Save it as UTF-8") from None
    except RecursionError:
        raise BadRecord("not a record: it is nested too deeply") from None
    except ValueError:
        raise BadRecord("not a record: a number in it has too many digits") from None


def _why_not_json(error: json.JSONDecodeError) -> str:
    text = error.doc.strip()
    if not text:
        return "the file is empty"
    if text.startswith("HTTP/"):
        return "the file starts with HTTP headers. Save the body alone (curl without -i)"
    if text.startswith("<"):
        return "this is a web page, not JSON. Save the reply of games/ID/record/"
    where = f"line {error.lineno}, column {error.colno}"
    return f"not JSON at {where}: {error.msg.removesuffix(' at')}"


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Refuses a field given twice, which could show a reader one value and the checker another."""
    fields: dict[str, object] = {}
    for name, value in pairs:
        if name in fields:
            raise BadRecord(f"the field {show(name)} is given twice in one object")
        fields[name] = value
    return fields
