"""Names, numbers and times as they are shown."""

import re
import unicodedata
from datetime import UTC, datetime
from typing import Any

from games.engine.clocks import SLOW_TURN

# The same as in the web client, so that people at one table mean the same bot.
_BOTS = ("Ada", "Baz", "Cleo", "Dot", "Eli", "Fig", "Gus", "Hal")
_MARKS = {"is_bot_account": "bot", "moderator": "moderator"}
_UNITS = (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))
_JOINERS = "\u200c\u200d"  # Some scripts and emoji are spelt with these.


def printable(text: str) -> str:
    """The text less what a terminal would obey: escapes, line breaks, changes of direction."""
    return "".join(
        " " if letter.isspace() else letter
        for letter in text
        if letter.isspace()
        or letter in _JOINERS
        or unicodedata.category(letter) not in ("Cc", "Cf", "Cs")
    )


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def duration(seconds: int) -> str:
    """A length of time, exactly, in the largest unit that allows it."""
    unit, size = next((unit, size) for unit, size in _UNITS if seconds % size == 0)
    return count(seconds // size, unit)


def time_left(deadline: str) -> str:
    seconds = int((datetime.fromisoformat(deadline) - datetime.now(UTC)).total_seconds())
    if seconds <= 0:
        return "time is up"
    unit, size = next((unit, size) for unit, size in _UNITS if seconds >= 2 * size or size == 1)
    return f"{count(round(seconds / size), unit)} left"


def moment(time: str) -> str:
    """A time in this computer's zone."""
    local = datetime.fromisoformat(time).astimezone()
    return f"{local:%a} {local.day} {local:%b %H:%M}"


def without_clocks(text: str) -> str:
    return re.sub(r"\d+ \w+ left|time is up", "", text)


def seat_name(seat: dict[str, Any]) -> str:
    """The name for a seat in a game view, or for a log entry about one."""
    if seat.get("bot"):
        return f"Bot {_BOTS[seat['seat'] % len(_BOTS)]}"
    return "Open seat" if seat.get("state") == "open" else player_name(seat)


def player_name(player: dict[str, Any]) -> str:
    """A name with its account's marks. They follow the username, so no name can imitate them."""
    name = player.get("username") or "Deleted player"
    if player.get("display_name"):
        name = f"{printable(player['display_name'])} (@{name})"
    marks = [word for field, word in _MARKS.items() if player.get(field)]
    return name + "".join(f" [{mark}]" for mark in marks)


def is_mine(game: dict[str, Any], seat: int | None) -> bool:
    return bool(game["you"]) and game["you"]["seat"] == seat


def owner(game: dict[str, Any], seat: int) -> str:
    return "You" if is_mine(game, seat) else seat_name(game["seats"][seat])


def who(game: dict[str, Any], seat: int) -> str:
    """Who plays a seat: its owner, or after a forfeit the stand-in."""
    if not game["seats"][seat]["forfeited"]:
        return owner(game, seat)
    return "The bot in your seat" if is_mine(game, seat) else f"The bot for {owner(game, seat)}"


def my_turn(game: dict[str, Any]) -> bool:
    return bool(game["you"] and game["you"]["legal_moves"])


def away_until(game: dict[str, Any], seat: dict[str, Any]) -> str | None:
    """When a seat's absence ends, if it makes any difference at this table."""
    matters = game["turn_seconds"] >= SLOW_TURN and not seat["forfeited"]
    return seat.get("away_until") if matters else None


def is_host(game: dict[str, Any]) -> bool:
    return bool(game["you"]) and game["seats"][game["you"]["seat"]]["username"] == game["host"]
