"""A new table, from words such as `hard @ben target=50`, or from a few questions."""

import re
from collections.abc import Callable

from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS, PRESETS
from games.terminal import house_rules
from games.terminal.api import Json
from games.terminal.help import NEW_GAME, listed
from games.terminal.options import choose, number
from games.terminal.screen import Screen
from games.terminal.trouble import Trouble, one_name

LEVELS = {level: level for level in ("easy", "medium", "hard", "expert")}
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 7 * 86400}


def read_plan(typed: str) -> Json:
    """The body of `POST games/`."""
    return _ruled(_seated(_read_options(typed)))


def read_wishes(typed: str) -> Json:
    """The body of `POST games/match/`. A table of two fills soonest, so that is the default."""
    wishes = _read_options(typed)
    if wishes.pop("invite") or wishes.pop("bots") or "visibility" in wishes:
        raise Trouble('"match" finds a public table of people. To invite or add bots, use "new".')
    return _ruled({"players": 2} | wishes)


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
        elif word in PRESETS:
            plan["preset"] = word
        elif word == "reshuffle":
            plan["rules"]["reshuffle"] = True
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
        many = int(words.pop(0)) if re.fullmatch("[0-9]", words[0]) else 1
        bots += [choose("A bot", words.pop(0) if words else "medium", LEVELS)] * many
    return bots


def _set(plan: Json, name: str, value: str) -> None:
    if rule := house_rules.read_rule(name, value):
        plan["rules"] |= rule
    elif name in ("players", "seats"):
        plan["players"] = number(name, value, MIN_PLAYERS, MAX_PLAYERS)
    elif name == "clock":
        plan["turn_seconds"] = _time(name, value, 14, "90s, 10m, 12h or 3d")
    elif name in ("rounds", "max_rounds"):
        plan["max_rounds"] = number(name, value, 1, 200)
    elif name == "limit":
        plan["time_limit_seconds"] = _time(name, value, 365, "30m, 7d or 2w")
    else:
        raise _unknown(name)


def _ruled(plan: Json) -> Json:
    usual = house_rules.preset(plan.pop("preset")) if "preset" in plan else {}
    return plan | {"rules": house_rules.fitted(usual, plan["rules"], plan["players"])}


def _seated(plan: Json) -> Json:
    needed = 1 + len(plan["invite"]) + len(plan["bots"])
    seats = plan.setdefault("players", min(needed, MAX_PLAYERS) if needed > 1 else 4)
    if needed > seats:
        raise Trouble(f"You, those you invite and the bots need {needed} seats; there are {seats}.")
    if plan.get("rated") and plan["bots"]:
        raise Trouble("A rated game has no bots.")
    return plan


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
