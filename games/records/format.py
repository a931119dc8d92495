"""The version of the exported record. It rises when an older checker would misjudge a record."""

from collections.abc import Iterable

from games.engine.log import Fields
from games.engine.rules import ROUND_LIMIT

FORMAT_VERSION = 2  # The newest.


def version_for(max_rounds: int, time_limit: int | None, log: Iterable[Fields]) -> int:
    """The oldest format that can hold a game, so that as many checkers as possible read it."""
    limited = max_rounds < ROUND_LIMIT or time_limit is not None
    return 2 if limited or any(entry.get("auto") or entry.get("excused") for entry in log) else 1
