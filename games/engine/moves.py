"""What a player can do on a turn, and the reasons for which the rules refuse it."""

from enum import StrEnum
from typing import NamedTuple

from games.engine.cards import Card, Suit
from games.engine.sentences import Sentence


class Action(StrEnum):
    PLAY = "play"
    DRAW = "draw"
    PASS = "pass"


class Move(NamedTuple):
    action: Action
    card: Card | None = None
    suit: Suit | None = None


DRAW = Move(Action.DRAW)
PASS = Move(Action.PASS)


def move_body(move: Move) -> dict[str, str]:
    """The move as the API lists and takes it."""
    return {name: value for name, value in zip(Move._fields, move, strict=True) if value}


class Refusal(StrEnum):
    GAME_NOT_ACTIVE = "game_not_active"
    FORFEITED = "forfeited"
    NOT_YOUR_TURN = "not_your_turn"
    CARD_NOT_IN_HAND = "card_not_in_hand"
    CARD_NOT_PLAYABLE = "card_not_playable"
    SUIT_NOT_ALLOWED = "suit_not_allowed"
    STOCK_EMPTY = "stock_empty"
    STOCK_NOT_EMPTY = "stock_not_empty"
    ALREADY_DRAWN = "already_drawn"


class IllegalMove(Exception):
    """The rules refuse a move. The message names only what the whole table can see."""

    def __init__(self, code: Refusal, message: Sentence) -> None:
        super().__init__(message)
        self.code, self.message = code, message
