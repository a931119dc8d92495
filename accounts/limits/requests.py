"""The limit on ordinary requests. It is counted in memory, so that a move costs no extra write."""

import math
import threading
import time

from accounts.limits.counters import too_many
from accounts.limits.table import Rate, allowance
from accounts.models.user import Identity


class RequestCounter:
    """Counts each account's requests. All share one window, so a new one forgets the idle."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._opened = -math.inf
        self._used: dict[Identity, int] = {}

    def spend(self, account: Identity) -> None:
        if (allowed := allowance(Rate.REQUEST)) is None:
            return
        with self._lock:
            now = time.monotonic()
            if now - self._opened >= allowed.seconds:
                self._opened, self._used = now, {}
            used = self._used[account] = self._used.get(account, 0) + 1
            if used > allowed.most:
                raise too_many(Rate.REQUEST, math.ceil(allowed.seconds - (now - self._opened)))


request_counter = RequestCounter()
