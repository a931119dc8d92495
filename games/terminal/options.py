"""The value of a typed option, such as the `off` of `twos=off`."""

import re
from collections.abc import Mapping
from typing import TypeVar

from games.terminal.trouble import Trouble

T = TypeVar("T")
SWITCH = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}


def choose(what: str, typed: str, values: Mapping[str, T], *others: str) -> T:
    """The value that a word stands for. A refusal lists the words, after any `others`."""
    if typed in values:
        return values[typed]
    for value in values.values():
        if value == typed:
            return value
    words = ["on", "off"] if values is SWITCH else list(values)
    *first, last = [*others, *words]
    raise Trouble(f"{what} is {', '.join(first)} or {last}.")


def number(name: str, value: str, least: int, most: int) -> int:
    if not (re.fullmatch("[0-9]{1,4}", value) and least <= int(value) <= most):
        raise Trouble(f"{name} is a number from {least} to {most}.")
    return int(value)
