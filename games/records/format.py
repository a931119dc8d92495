"""The version of the exported record. It rises when an older checker would misjudge a record."""

from collections.abc import Iterable

from games.engine.log import Fields
from games.engine.rules import ROUND_LIMIT

FORMAT_VERSION = 3  # The newest, which every game has that ends now.
HOUSE_RULES_FORMAT = 3  # The first with house rules, plans, over six seats and `time_limit`.


def early_version(max_rounds: int, time_limit: int | None, log: Iterable[Fields]) -> int:
    """The format of a game that ended before release 2.0: the older of 1 and 2 that can hold it."""
    limited = max_rounds < ROUND_LIMIT or time_limit is not None
    return 2 if limited or any(entry.get("auto") or entry.get("excused") for entry in log) else 1
