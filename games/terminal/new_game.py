"""A new table, from words such as `hard @ben target=50`, or from a few questions."""

import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from games.terminal.api import Json
from games.terminal.help import NEW_GAME, listed
from games.terminal.screen import Screen
from games.terminal.trouble import Trouble, one_name

T = TypeVar("T")
LEVELS = {level: level for level in ("easy", "medium", "hard")}
SWITCH = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}
_EIGHTS = {"standard": "suit_if_matching", "anytime": "anytime", "matching": "only_if_matching"}
_DRAW = {"until": "until_playable", "once": "once_and_pass"}
# word: (the rule's name in the API, its values). The API's own names are understood too.
_RULES: dict[str, tuple[str, Mapping[str, Any]]] = {
    "twos": ("draw_two", SWITCH),
    "queens": ("skip", SWITCH),
    "aces": ("reverse", SWITCH),
    "eights": ("eights", _EIGHTS),
    "draw": ("draw", _DRAW),
}
_RULES |= {rule: (rule, values) for rule, values in _RULES.values()}
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 7 * 86400}


def read_plan(typed: str) -> Json:
    """The body of `POST games/`."""
    return _seated(_read_options(typed))


def read_wishes(typed: str) -> Json:
    """The body of `POST games/match/`. A table of two fills soonest, so that is the default."""
    wishes = _read_options(typed)
    if wishes.pop("invite") or wishes.pop("bots") or "visibility" in wishes:
        raise Trouble('"match" finds a public table of people. For guests or bots, use "new".')
    return {"players": 2} | wishes


def _read_options(typed: str) -> Json:
    plan: Json = {"invite": [], "bots": [], "rules": {}}
    for word in re.sub(r"\s*=\s*", "=", typed.lower()).replace(",", " ").split():
        name, is_setting, value = word.partition("=")
        if is_setting:
            _set(plan, name, value)
        elif word in LEVELS:
            plan["bots"].append(word)
        elif "@" in word:
            plan["invite"].append(one_name(word))
        elif word in ("public", "private"):
            plan["visibility"] = word
        elif word == "rated":
            plan["rated"] = True
        else:
            raise _unknown(word)
    return plan


def ask_plan(screen: Screen) -> Json:
    screen.say('A new table. Type "cancel" at any question to stop.', "dim")
    words = _answer(screen, "Invite whom? Names, or Enter for nobody: ", _guests)
    words += _answer(screen, "Bots? Such as 2, or easy hard, or Enter for none: ", read_bots)
    usual = read_plan(" ".join(words))["players"]

    def extended(more: str) -> list[str]:
        read_plan(" ".join([*words, more]))
        return [*words, more]

    question = f"Seats in all? Enter for {usual}: "
    words = _answer(screen, question, lambda seats: extended(f"players={seats or usual}"))
    screen.say(listed(NEW_GAME[3:]))
    return read_plan(" ".join(_answer(screen, "Any of these? Enter for none: ", extended)))


def _answer(screen: Screen, question: str, read: Callable[[str], list[str]]) -> list[str]:
    while (typed := screen.ask(question)).lower() != "cancel":
        try:
            return read(typed)
        except Trouble as trouble:
            screen.say(str(trouble), "yellow")
    raise Trouble("No table was opened.")


def _guests(typed: str) -> list[str]:
    return [f"@{one_name(name)}" for name in typed.replace(",", " ").split()]


def read_bots(typed: str) -> list[str]:
    """Reads `2`, `easy hard` and `3 hard`."""
    words = re.sub(r"\b(bots?|and|none|no)\b|,", " ", typed.lower()).split()
    bots: list[str] = []
    while words:
        number = int(words.pop(0)) if re.fullmatch("[0-9]", words[0]) else 1
        bots += [choose("A bot", words.pop(0) if words else "medium", LEVELS)] * number
    return bots


def choose(what: str, typed: str, values: Mapping[str, T]) -> T:
    if typed in values:
        return values[typed]
    for value in values.values():
        if value == typed:
            return value
    *first, last = ("on", "off") if values is SWITCH else values
    raise Trouble(f"{what} is {', '.join(first)} or {last}.")


def _set(plan: Json, name: str, value: str) -> None:
    if name in _RULES:
        rule, values = _RULES[name]
        plan["rules"][rule] = choose(name, value, values)
    elif name in ("players", "seats"):
        plan["players"] = _number(name, value, 2, 6)
    elif name in ("target", "target_score"):
        plan["rules"]["target_score"] = _number(name, value, 1, 1000)
    elif name == "clock":
        plan["turn_seconds"] = _time(name, value, 14, "90s, 10m, 12h or 3d")
    elif name in ("rounds", "max_rounds"):
        plan["max_rounds"] = _number(name, value, 1, 200)
    elif name == "limit":
        plan["time_limit_seconds"] = _time(name, value, 365, "30m, 7d or 2w")
    else:
        raise _unknown(name)


def _seated(plan: Json) -> Json:
    needed = 1 + len(plan["invite"]) + len(plan["bots"])
    seats = plan.setdefault("players", min(needed, 6) if needed > 1 else 4)
    if needed > seats:
        raise Trouble(f"You, your guests and the bots need {needed} seats; there are {seats}.")
    if plan.get("rated") and plan["bots"]:
        raise Trouble("A rated game has no bots.")
    return plan


def _number(name: str, value: str, least: int, most: int) -> int:
    if not (re.fullmatch("[0-9]{1,4}", value) and least <= int(value) <= most):
        raise Trouble(f"{name} is a number from {least} to {most}.")
    return int(value)


def read_seconds(typed: str) -> int:
    """Reads `90s`, `12hours` and the like. Anything else gives 0."""
    units = "s|secs?|seconds?|m|mins?|minutes?|h|hours?|d|days?|w|weeks?"
    found = re.fullmatch(f"([0-9]{{1,7}})({units})", typed)
    return int(found[1]) * _SECONDS[found[2][0]] if found else 0


def _time(name: str, value: str, most_days: int, examples: str) -> int:
    if not 2 <= (seconds := read_seconds(value)) <= most_days * _SECONDS["d"]:
        raise Trouble(f"{name} is a time from 2s to {most_days}d, such as {examples}.")
    return seconds


def _unknown(word: str) -> Trouble:
    return Trouble(f'"{word}" is not an option. Write @ before a name. "help new" lists the rest.')
