"""Transactions that take their locks against the usual order, and so must give way.

A change locks one game, then accounts or standings. Closing an account locks the account and then
game after game, which could deadlock with any of those changes. Postgres would notice only after a
second, each time. So such a transaction never waits that long: it lets go of everything and starts
again, and the other request goes through meanwhile.
"""

import random
import time
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

from django.db import OperationalError, transaction

from config.database import fetch, is_postgres
from config.http.problems import Problem

P = ParamSpec("P")
# Longer each time, since on a loaded server an innocent wait is long too.
_PATIENCE_MS = (50, 50, 100, 100, 200, 200, 400, 400, 800, 800)
_LOCK_NOT_AVAILABLE = "55P03"


def yielding(write: Callable[P, None]) -> Callable[P, None]:
    """Like `transaction.atomic`, but `write` may run several times."""

    @wraps(write)
    def run(*args: P.args, **kwargs: P.kwargs) -> None:
        for patience in _PATIENCE_MS:
            try:
                with transaction.atomic():
                    if is_postgres():
                        fetch(f"SET LOCAL lock_timeout = {patience}")
                    return write(*args, **kwargs)
            except OperationalError as error:
                if getattr(error.__cause__, "sqlstate", None) != _LOCK_NOT_AVAILABLE:
                    raise
            # At random, or two that wait for each other would keep meeting.
            time.sleep(random.uniform(0, patience) / 1000)
        raise Problem("unavailable", "This account's games are too busy. Try again in a moment.")

    return run
