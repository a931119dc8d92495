"""Log entries as a viewer may see them."""

from collections.abc import Iterable

from games.engine.log import SEATING_TYPES, Fields
from games.engine.sight import Sight, visible_fields
from games.store.table import Entry


def entry_view(entry: Entry, sight: Sight) -> Fields:
    view: Fields = {"seq": entry.seq, "type": entry.type, "at": entry.at}
    if entry.round is not None:
        view["round"] = entry.round
    if entry.seat is not None:
        view["seat"] = entry.seat
    if entry.type in SEATING_TYPES:
        view["username"] = entry.username
    return view | visible_fields(entry.type, entry.seat, entry.fields, sight)


def log_view(entries: Iterable[Entry], sight: Sight) -> list[Fields]:
    return [entry_view(entry, sight) for entry in entries]
