"""The log in sentences. It is given entries as a viewer may see them, so it cannot leak a card."""

from collections.abc import Sequence

from django.template.defaultfilters import pluralize
from django.utils.html import format_html, format_html_join

from games.admin.words import ENDINGS, cards
from games.engine.cards import CARDS
from games.engine.log import SEATING_TYPES, EntryType, Fields

_SEATING = {
    "join": "takes seat {}",
    "invite": "is invited to seat {}",
    "leave": "leaves seat {}",
    "decline": "declines seat {}",
}
_FORFEITS = {
    "resigned": "resigns",
    "timeout": "forfeits after three timed-out turns",
    "removed": "is removed, and forfeits",
}


def occupant(seat: Fields) -> str:
    """For a seat's view, or a seating entry."""
    if seat.get("state") == "open":
        return "Open seat"
    return str(seat["username"] or (f"{seat['bot']} bot" if seat["bot"] else "A deleted account"))


def sentence(entry: Fields, names: Sequence[str]) -> str:
    if entry["type"] in SEATING_TYPES:
        what = "loses seat {}" if entry.get("removed") else _SEATING[entry["type"]]
        return format_html("<b>{}</b> {}.", occupant(entry), what.format(entry["seat"]))
    match entry["type"]:
        case EntryType.DEAL:
            return _deal(entry, names)
        case EntryType.ROUND_END:
            return _round_end(entry, names)
        case EntryType.GAME_END:
            result = "" if entry["winner"] is None else f" {names[entry['winner']]} wins."
            return format_html("The game ends: {}.{}", ENDINGS[entry["end_reason"]], result)
    late = " (out of time)" if entry.get("by") == "timeout" else ""
    return format_html("<b>{}</b> {}{}.", names[entry["seat"]], _deed(entry, names), late)


def _deed(entry: Fields, names: Sequence[str]) -> str:
    match entry["type"]:
        case EntryType.PLAY:
            return _play(entry, names)
        case EntryType.DRAW:
            return format_html("draws {}", _received(entry))
        case EntryType.FORFEIT:
            return _FORFEITS[entry["reason"]]
    return "passes"


def _play(entry: Fields, names: Sequence[str]) -> str:
    parts: list[str] = [format_html("plays {}", cards([entry["card"]]))]
    if entry["suit"] != CARDS[entry["card"]].suit:
        parts.append(f"the suit is now {entry['suit']}")
    if "skipped" in entry:
        parts.append(f"{names[entry['skipped']]} is skipped")
    if entry.get("reversed"):
        parts.append("play turns round")
    if penalty := entry.get("penalty"):
        parts.append(format_html("{} takes {}", names[penalty["seat"]], _received(penalty)))
    return format_html_join("; ", "{}", [(part,) for part in parts])


def _received(what: Fields) -> str:
    return (
        cards(what["cards"]) if what["cards"] else f"{what['count']} card{pluralize(what['count'])}"
    )


def _deal(entry: Fields, names: Sequence[str]) -> str:
    return format_html(
        "<b>{}</b> deals round {}. The starter is {}.{}",
        names[entry["dealer"]],
        entry["round"],
        cards([entry["starter"]]),
        _hands(entry, names, "is dealt"),
    )


def _round_end(entry: Fields, names: Sequence[str]) -> str:
    blocked = "The round is blocked. " if entry["blocked"] else ""
    if entry["winner"] is None:
        result: str = "Nobody scores."
    else:
        points = f"{entry['points']} point{pluralize(entry['points'])}"
        result = format_html("<b>{}</b> wins the round and {}.", names[entry["winner"]], points)
    return format_html("{}{}{}", blocked, result, _hands(entry, names, "is left with"))


def _hands(entry: Fields, names: Sequence[str], verb: str) -> str:
    shown = [(names[seat], verb, cards(hand)) for seat, hand in enumerate(entry["hands"]) if hand]
    return format_html_join("", '<span class="held">{} {} {}</span>', shown)
