"""What the worker does for moderation."""

import time

from accounts.sanctions import services as sanctions
from config import chores
from games.moderation.services import hiding

# A rest after each batch, this many times as long as it took. SQLite's writers do not queue but
# try again, and would hardly ever find a gap between two batches.
_REST, _LONGEST_REST = 3, 0.25


def attend() -> bool:
    began = time.monotonic()
    if hiding.go_on():
        time.sleep(min(_REST * (time.monotonic() - began), _LONGEST_REST))
        return True
    sanctions.lapse_appeals()
    return False


chores.register("moderation", attend, 2)
