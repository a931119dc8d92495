"""What happened at the table. Events hold every card; `sight` takes out what a seat cannot see."""

from enum import StrEnum
from typing import NamedTuple

from games.engine.cards import Card, Cards, Suit


class ForfeitReason(StrEnum):
    RESIGNED = "resigned"
    TIMEOUT = "timeout"
    REMOVED = "removed"


class EndReason(StrEnum):
    TARGET_SCORE = "target_score"
    FORFEIT = "forfeit"
    ROUND_LIMIT = "round_limit"
    TIME_LIMIT = "time_limit"
    HOST_LEFT = "host_left"
    EXPIRED = "expired"
    MODERATOR = "moderator"


class Dealt(NamedTuple):
    round: int
    dealer: int
    starter: Card
    hands: tuple[Cards, ...]


class Penalty(NamedTuple):
    seat: int
    cards: Cards


class Played(NamedTuple):
    round: int
    seat: int
    card: Card
    suit: Suit
    skipped: int | None = None
    reversed: bool = False
    penalty: Penalty | None = None
    reshuffled: bool = False


class Drew(NamedTuple):
    round: int
    seat: int
    cards: Cards
    reshuffled: bool = False


class Passed(NamedTuple):
    round: int
    seat: int


class Forfeited(NamedTuple):
    round: int
    seat: int
    reason: ForfeitReason


class RoundEnded(NamedTuple):
    round: int
    winner: int | None
    points: int
    blocked: bool
    hands: tuple[Cards, ...]
    scores: tuple[int, ...]


class GameEnded(NamedTuple):
    winner: int | None
    reason: EndReason


Event = Dealt | Played | Drew | Passed | Forfeited | RoundEnded | GameEnded
