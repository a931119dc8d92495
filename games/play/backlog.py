"""Carries a change of an account to its open games, one short transaction a game.

The change and its `Backlog` row commit together, so the worker finishes what a crash cuts short.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from config import chores, clock
from games.models import Backlog, Damage, Seat
from games.play.draft import Draft
from games.play.writing import change
from games.store import locks
from games.store.damage import Damaged

# The usual cap on open games, so that a request leaves none of an ordinary account's undone.
BATCH = 100
LEASE = timedelta(seconds=5)
# A rest after each game, this many times as long as it took. SQLite's writers do not queue but
# try again and again, and would hardly ever get in between two transactions.
_REST = 2


class Task(NamedTuple):
    name: str
    seats: Callable[[User], QuerySet[Seat]]  # Those still to change, the most urgent first.
    decide: Callable[[User, Draft], None]


_tasks: dict[str, Task] = {}


def register(task: Task) -> Task:
    _tasks[task.name] = task
    return task


def add(user_id: int, task: Task, *, leased: bool) -> None:
    """Notes the task, with the account locked. `leased` says that the caller goes on to `work`."""
    due_at = clock.now() + (LEASE if leased else timedelta())
    Backlog.objects.update_or_create({"due_at": due_at}, user_id=user_id, task=task.name)


def work(user_id: int, task: Task) -> None:
    """Changes a batch of games, and leaves any others to the worker. Call it with no lock held."""
    rest = 0.0
    for game_id in _games(User.objects.get(pk=user_id), task)[:BATCH]:
        time.sleep(rest)
        began = time.monotonic()
        with transaction.atomic(), suppress(Damaged):
            change(game_id, partial(task.decide, _locked(user_id)))
        rest = min(_REST * (time.monotonic() - began), 0.1)
    with transaction.atomic():
        noted = Backlog.objects.filter(user=user_id, task=task.name)
        if _games(_locked(user_id), task).exists():
            noted.update(due_at=clock.now())
        else:
            noted.delete()


def work_on_next() -> bool:
    """Does a batch of the task that has waited longest. False if none is due."""
    due = Backlog.objects.filter(due_at__lte=clock.now())
    if not (found := due.order_by("due_at").first()):
        return False
    if due.filter(pk=found.pk).update(due_at=clock.now() + LEASE):
        work(found.user_id, _tasks[found.task])
    return True


def _games(user: User, task: Task) -> QuerySet[Seat, UUID]:
    sound = task.seats(user).exclude(game__in=Damage.objects.values("pk"))
    return sound.values_list("game_id", flat=True)


def _locked(user_id: int) -> User:
    locks.take(accounts=[user_id])
    return User.objects.get(pk=user_id)


chores.register("backlog", work_on_next, 1)
