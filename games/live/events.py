"""Server-Sent Events as bytes."""

from collections.abc import Iterable

from config.api.endpoint import to_json
from games.engine.log import Fields
from games.engine.sight import Sight
from games.projections.log import entry_view
from games.store.table import Entry

# JSON may hold these as they are, but some clients would take them for the end of a line.
_LINE_BREAKS = "\x85\u2028\u2029"
CHAT_EDITED = b"event: chat_edited\ndata: {}\n\n"
GAME_CHANGED = b"event: game_changed\ndata: {}\n\n"
# With no id, since clients take an event that has one for an entry.
RESET = b"event: reset\ndata: {}\n\n"


def log_events(entries: Iterable[Entry], sight: Sight) -> bytes:
    return b"".join(
        [b"id: %d\n%b" % (entry.seq, event(entry_view(entry, sight))) for entry in entries]
    )


def chat_event(message: Fields) -> bytes:
    text = event(message).decode()
    for character in _LINE_BREAKS:
        text = text.replace(character, f"\\u{ord(character):04x}")
    return b"event: chat\n" + text.encode()


def event(data: Fields) -> bytes:
    return b"data: %b\n\n" % to_json(data)
