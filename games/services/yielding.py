"""A released name. Writers lock in one order, so none has to give way: see `store.locks`."""

from collections.abc import Callable
from typing import ParamSpec

from django.db import transaction

P = ParamSpec("P")


def yielding(write: Callable[P, None]) -> Callable[P, None]:
    """Runs `write` in a transaction."""
    return transaction.atomic(write)
