"""What the worker does. Each app registers its own chores as it starts."""

import threading
from collections.abc import Callable
from contextlib import ExitStack
from typing import NamedTuple


class Chore(NamedTuple):
    name: str
    work: Callable[[], object]
    pause: float
    threads: int
    channel: str
    bell: threading.Event | None


registered: list[Chore] = []


def register(
    name: str,
    work: Callable[[], object],
    pause: float,
    threads: int = 1,
    channel: str = "",
    bell: threading.Event | None = None,
) -> None:
    """Has `work` repeated at once while it gives a true value, and otherwise after `pause` seconds.

    Each chore has threads of its own, so one that hangs delays no other. On Postgres, a NOTIFY on
    `channel` cuts the pause short. So does setting `bell`, which suits a chore with one thread.
    """
    registered.append(Chore(name, work, pause, threads, channel, bell))


# Tidying that is in no hurry shares one thread. Each gives a true value if it has more to do.
hourly: list[Callable[[], object]] = []


def _tidy() -> bool:
    more: list[object] = []
    with ExitStack() as all_of_them:  # It calls each, even if the one before has failed.
        for work in reversed(hourly):
            all_of_them.callback(lambda each: more.append(each()), work)
    return any(more)


register("tidying", _tidy, 3600)
