"""The time by the database's clock, which is the one clock that all servers share.

Call `now` for any time that decides a game, a tournament or a delivery. It may ask the database, so
what merely shows a time, and the expiry of tokens, links and limits, where a few seconds between
machines do no harm, use Django's `timezone.now`.
"""

import logging
import time
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import connection
from django.utils import timezone

from config.db.sql import is_postgres

COMPARE_EVERY_SECONDS = 5
WARN_BEYOND_SECONDS = 2
_JUMP_SECONDS = 0.1
logger = logging.getLogger(__name__)


class _Comparison(NamedTuple):
    wall: float
    monotonic: float
    behind: timedelta  # How far this machine is behind the database.


_last = _Comparison(0, 0, timedelta())


def now() -> datetime:
    """This machine's time, corrected by how far it is from the database's."""
    global _last
    if is_postgres():
        passed = time.monotonic() - _last.monotonic
        if passed > COMPARE_EVERY_SECONDS or abs(time.time() - _last.wall - passed) > _JUMP_SECONDS:
            _last = _compare()
    return timezone.now() + _last.behind


def _compare() -> _Comparison:
    connection.ensure_connection()
    asked = time.time()
    with connection.wrap_database_errors:
        [(theirs,)] = connection.connection.execute("SELECT clock_timestamp()")
    answered = time.time()
    # The database read its clock between these two moments. The correction moves only as far as
    # that proves it wrong, so a slow answer cannot shift it.
    least, most = theirs.timestamp() - answered, theirs.timestamp() - asked
    before = _last.behind.total_seconds()
    behind = min(max(before, least), most)
    if abs(behind - before) > WARN_BEYOND_SECONDS:
        logger.warning(
            "This machine's clock differs from the database's by %+.0f s. "
            "Games go by the database's.",
            -behind,
        )
    return _Comparison(answered, time.monotonic(), timedelta(seconds=behind))
