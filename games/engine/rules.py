"""The options that a table chooses."""

from enum import StrEnum
from typing import NamedTuple

MIN_PLAYERS, MAX_PLAYERS = 2, 6
HAND_SIZE = 7
MAX_TARGET_SCORE = 1000
ROUND_LIMIT = 200
TIMEOUTS_TO_FORFEIT = 3


class Eights(StrEnum):
    ONLY_IF_MATCHING = "only_if_matching"
    SUIT_IF_MATCHING = "suit_if_matching"
    ANYTIME = "anytime"


class Draw(StrEnum):
    UNTIL_PLAYABLE = "until_playable"
    ONCE_AND_PASS = "once_and_pass"


class Rules(NamedTuple):
    draw_two: bool = True
    skip: bool = True
    reverse: bool = True
    eights: Eights = Eights.SUIT_IF_MATCHING
    draw: Draw = Draw.UNTIL_PLAYABLE
    target_score: int = 100
