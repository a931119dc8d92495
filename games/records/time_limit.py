"""Checks the times in a log against the game's time limit, if it has one."""

from datetime import datetime, timedelta

from games.records.values import Value


class TimeLimit:
    """An outage may have put the limit off: `ends_at` says until when."""

    def __init__(self, seconds: int | None, ends_at: datetime | None) -> None:
        self._length = None if seconds is None else timedelta(seconds=seconds)
        self._ends_at = ends_at
        self._began: datetime | None = None

    def check_deal(self, entry: Value) -> None:
        at = entry.field("at")
        if self._length and self._ends_at and self._began is None:
            if self._ends_at - at.time() < self._length:
                at.expected("a time at least `time_limit_seconds` before `ends_at`")
        elif self._ends_at and at.time() >= self._ends_at:
            at.expected("a time before `ends_at` (no round is dealt after it)")
        self._began = self._began or at.time()

    def has_come(self, at: datetime) -> bool:
        if self._length is None or self._began is None:
            return False
        return at >= self._ends_at if self._ends_at else at - self._began >= self._length
