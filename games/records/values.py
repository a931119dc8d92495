"""Values read from a record that nobody vouches for. Each knows where it stands, for errors."""

import json
import re
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple, NoReturn, TypeVar

from games.engine.cards import CARDS, Card

Choice = TypeVar("Choice", bound=str)

_MISSING = object()
_LONGEST_SHOWN = 80
_TIME = r"(?a)\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:?\d\d)"


class BadRecord(Exception):
    """The first thing wrong with a record, and where. The message is printable ASCII."""


class Value(NamedTuple):
    raw: object
    path: str = ""
    seq: int | None = None

    @property
    def absent(self) -> bool:
        return self.raw is None or self.raw is _MISSING

    def refuse(self, problem: str) -> NoReturn:
        where = [f"seq {self.seq}"] if self.seq else []
        if self.path:
            where.append(self.path)
        raise BadRecord(f"{', '.join(where) or 'the record'}: {problem}")

    def expected(self, what: str) -> NoReturn:
        self.refuse(f"expected {what}, found {show(self.raw)}")

    def field(self, name: str) -> "Value":
        if not isinstance(self.raw, dict):
            self.expected("an object")
        path = f"{self.path}.{name}" if self.path else name
        return Value(self.raw.get(name, _MISSING), path, self.seq)

    def items(self, fewest: int = 0, most: int | None = None) -> list["Value"]:
        if not isinstance(self.raw, list | tuple):
            self.expected("a list")
        if len(self.raw) < fewest or (most is not None and len(self.raw) > most):
            span = f"{fewest} or more" if most is None else f"{fewest} to {most}"
            self.expected(f"a list of {fewest if fewest == most else span}")
        return [Value(raw, f"{self.path}[{at}]", self.seq) for at, raw in enumerate(self.raw)]

    def integer(self, least: int, most: int) -> int:
        if type(self.raw) is not int or not least <= self.raw <= most:
            self.expected(f"a whole number from {least} to {most}")
        return self.raw

    def flag(self) -> bool:
        if not isinstance(self.raw, bool):
            self.expected("true or false")
        return self.raw

    def text(self, pattern: str, what: str) -> str:
        if not isinstance(self.raw, str) or not re.fullmatch(pattern, self.raw):
            self.expected(what)
        return self.raw

    def choice(self, choices: Iterable[Choice], why: str = "") -> Choice:
        allowed = list(choices)
        if self.raw not in allowed:
            self.expected(" or ".join(map(show, allowed)) + (f" ({why})" if why else ""))
        return next(choice for choice in allowed if choice == self.raw)

    def card(self) -> Card:
        if not isinstance(self.raw, str) or self.raw not in CARDS:
            self.expected("a card")
        return CARDS[self.raw]

    def time(self) -> datetime:
        what = "a time such as 2030-01-31T18:00:00Z"
        try:
            return datetime.fromisoformat(self.text(_TIME, what))
        except ValueError:
            self.expected(what)

    def must_be(self, right: object, why: str = "") -> None:
        """Compare in depth. An object may have more fields than `right`; true is not 1."""
        if isinstance(right, dict):
            for name, part in right.items():
                self.field(name).must_be(part, why)
        elif isinstance(right, list):
            for item, part in zip(self.items(len(right), len(right)), right, strict=True):
                item.must_be(part, why)
        elif self.raw != right or not (isinstance(right, str) or type(self.raw) is type(right)):
            self.expected(show(right) + (f" ({why})" if why else ""))

    def must_be_absent(self) -> None:
        if not self.absent:
            self.expected("nothing")


def show(raw: object) -> str:
    """A short form of any value, safe for a terminal."""
    if raw is _MISSING:
        return "nothing"
    if isinstance(raw, list | tuple):
        return f"a list of {len(raw)}"
    if isinstance(raw, int) and raw.bit_length() > 64:
        return "a huge number"
    if isinstance(raw, str) and len(raw) > _LONGEST_SHOWN:
        raw = raw[:_LONGEST_SHOWN] + "..."
    return json.dumps(raw) if isinstance(raw, str | int | float | None) else "an object"
