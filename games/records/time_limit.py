"""Checks the times in a log against the game's time limit, if it has one."""

from datetime import datetime, timedelta

from games.records.values import Value


class TimeLimit:
    """Checks entries' times against the limit, which an outage may have put off to `ends_at`."""

    def __init__(self, seconds: int | None, ends_at: datetime | None) -> None:
        self._seconds, self._ends_at = seconds, ends_at

    def check_deal(self, entry: Value, *, first: bool) -> None:
        if self._seconds is None:
            return
        at = entry.field("at")
        if self._ends_at is None:
            entry.refuse("a game with a time limit has `ends_at` once it is dealt")
        if first and self._ends_at - at.time() < timedelta(seconds=self._seconds):
            at.expected("a time at least `time_limit_seconds` before `ends_at`")
        if self.has_come(at.time()):
            at.expected("a time before `ends_at` (no round is dealt after it)")

    def has_come(self, at: datetime) -> bool:
        return self._ends_at is not None and at >= self._ends_at
