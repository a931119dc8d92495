"""What the features above `accounts` add to the reply of `GET server/`."""

from collections.abc import Callable, Mapping
from typing import Any

shapes: dict[str, Any] = {}
_readers: list[Callable[[], Mapping[str, object]]] = []


def register(name: str, shape: Any, read: Callable[[], object]) -> None:
    """Adds a field to the reply. Call it from a module that the routes import."""
    register_all({name: shape}, lambda: {name: read()})


def register_all(fields: Mapping[str, Any], read: Callable[[], Mapping[str, object]]) -> None:
    """Like `register`, for fields that are read together."""
    shapes.update(fields)
    _readers.append(read)


def current() -> dict[str, object]:
    return {name: value for read in _readers for name, value in read().items()}
