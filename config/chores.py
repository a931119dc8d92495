"""What the worker does. Each app registers its own chores as it starts."""

from collections.abc import Callable
from typing import NamedTuple


class Chore(NamedTuple):
    name: str
    work: Callable[[], object]
    pause: float
    threads: int
    channel: str


registered: list[Chore] = []


def register(
    name: str, work: Callable[[], object], pause: float, threads: int = 1, channel: str = ""
) -> None:
    """Has `work` repeated at once while it gives a true value, and otherwise after `pause` seconds.

    Each chore has threads of its own, so one that hangs delays no other. On Postgres, a NOTIFY on
    `channel` cuts the pause short.
    """
    registered.append(Chore(name, work, pause, threads, channel))
