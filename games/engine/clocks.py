"""The bounds of a table's clocks, in seconds. The server and the record checker share them."""

DAY = 24 * 3600
LONGEST_TURN = 14 * DAY
LONGEST_TIME_LIMIT = 365 * DAY
# A game with a shorter clock is played live, and takes no notice of time away.
SLOW_TURN = 3600


def shortest_turn(rated: bool) -> int:
    return 30 if rated else 2


def shortest_time_limit(rated: bool) -> int:
    return 600 if rated else 2
