"""The log in sentences. It is given entries as a viewer may see them, so it cannot leak a card."""

from collections.abc import Sequence

from django.template.defaultfilters import pluralize
from django.utils.html import format_html, format_html_join

from games.engine.cards import CARDS, TWO
from games.engine.log import SEATING_TYPES, EntryType, Fields
from games.engine.rules import Penalty, Scoring
from games.moderation.admin.words import ENDINGS, cards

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
    """The name to show for a seat's view, or for a seating entry."""
    if seat.get("state") == "open":
        return "Open seat"
    if seat["username"]:
        return f"{seat['username']} (bot)" if seat.get("is_bot_account") else str(seat["username"])
    return f"{seat['bot']} bot" if seat["bot"] else "A deleted account"


def with_context(entries: Sequence[Fields], game: Fields) -> list[Fields]:
    """The whole log, each entry with what its sentence needs from the rest of the game."""
    bot_accounts = {seat["username"] for seat in game["seats"] if seat["is_bot_account"]}
    people = {seat["seat"] for seat in game["seats"] if not seat["bot"]}
    stood_in_for: set[int] = set()
    rules, told = game["rules"], []
    for entry in entries:
        playing = entry.get("winner" if entry["type"] == EntryType.ROUND_END else "seat")
        context = {
            "is_bot_account": entry.get("username") in bot_accounts,
            "stand_in": playing in stood_in_for,
            "stacking": rules["draw_two"] and rules["penalty"] == Penalty.STACK,
            "lowest_wins": rules["scoring"] == Scoring.LOWEST_WINS,
        }
        told.append(entry | context)
        if entry["type"] == EntryType.FORFEIT and entry["seat"] in people:
            stood_in_for.add(entry["seat"])
    return told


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
    who = _player(entry, names[entry["seat"]])
    reshuffle = " The discards are reshuffled." if entry.get("reshuffled") else ""
    return format_html("<b>{}</b> {}{}.{}", who, _deed(entry, names), _how(entry), reshuffle)


def _player(entry: Fields, name: str) -> str:
    return f"{name}'s stand-in" if entry.get("stand_in") else name


def _how(entry: Fields) -> str:
    if entry.get("by") == "timeout":
        return " (out of time, excused)" if entry.get("excused") else " (out of time)"
    if entry.get("planned"):
        return " (by plan)"
    return " (autoplay)" if entry.get("auto") else ""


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
    elif entry.get("stacking") and CARDS[entry["card"]].rank == TWO:
        parts.append("2 more cards are owed")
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
    if entry.get("lowest_wins"):
        result = _own_hands_count(entry, names)
    elif entry["winner"] is None:
        result = "Nobody scores."
    else:
        points = f"{entry['points']} point{pluralize(entry['points'])}"
        winner = _player(entry, names[entry["winner"]])
        result = format_html("<b>{}</b> wins the round and {}.", winner, points)
    return format_html("{}{}{}", blocked, result, _hands(entry, names, "is left with"))


def _own_hands_count(entry: Fields, names: Sequence[str]) -> str:
    scoring = "Each seat adds the points left in its hand."
    if entry["winner"] is None:
        return scoring
    winner = _player(entry, names[entry["winner"]])
    return format_html("<b>{}</b> wins the round. {}", winner, scoring)


def _hands(entry: Fields, names: Sequence[str], verb: str) -> str:
    shown = [(names[seat], verb, cards(hand)) for seat, hand in enumerate(entry["hands"]) if hand]
    return format_html_join("", '<span class="held">{} {} {}</span>', shown)
