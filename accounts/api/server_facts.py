"""What the features above `accounts` add to the reply of `GET server/`."""

from collections.abc import Callable
from typing import Any

shapes: dict[str, Any] = {}
_readers: dict[str, Callable[[], object]] = {}


def register(name: str, shape: Any, read: Callable[[], object]) -> None:
    """Adds a field to the reply. Call it from a module that the routes import."""
    shapes[name], _readers[name] = shape, read


def current() -> dict[str, object]:
    return {name: read() for name, read in _readers.items()}
