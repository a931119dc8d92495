"""The worker's part: it keeps the weeks' counts current."""

import time

from config import chores
from games.activity import weeks

# After counting, it rests this many times as long, so a busy server's counts are older.
REST = 200
LONGEST_REST_SECONDS = 3600


class Counter:
    def __init__(self) -> None:
        self._rests_until = 0.0

    def count_if_rested(self) -> None:
        if (began := time.monotonic()) < self._rests_until:
            return
        try:
            weeks.bring_up_to_date()
        finally:
            now = time.monotonic()
            self._rests_until = now + min((now - began) * REST, LONGEST_REST_SECONDS)


chores.register("activity", Counter().count_if_rested, 10)
