"""Events as log entries: the form in which they are stored, sent and exported."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any, NamedTuple

from games.engine.cards import CARDS, Cards, Suit
from games.engine.events import Dealt, Drew, Event, Forfeited, GameEnded, Passed, Played, RoundEnded
from games.engine.moves import DRAW, PASS, Action, Move

Fields = dict[str, Any]


class EntryType(StrEnum):
    JOIN = "join"
    LEAVE = "leave"
    INVITE = "invite"
    DECLINE = "decline"
    DEAL = "deal"
    PLAY = "play"
    DRAW = "draw"
    PASS = "pass"
    FORFEIT = "forfeit"
    ROUND_END = "round_end"
    GAME_END = "game_end"


class By(StrEnum):
    PLAYER = "player"
    BOT = "bot"
    TIMEOUT = "timeout"


SEATING_TYPES = frozenset({EntryType.JOIN, EntryType.LEAVE, EntryType.INVITE, EntryType.DECLINE})
MOVE_TYPES = frozenset({EntryType.PLAY, EntryType.DRAW, EntryType.PASS})


class Written(NamedTuple):
    type: EntryType
    round: int | None
    seat: int | None
    fields: Fields


def write(event: Event) -> Written:
    """An event as a log entry, with every card. `sight.visible_fields` hides them for a viewer."""
    match event:
        case Played():
            fields = _play_fields(event) | _reshuffle_mark(event)
            return Written(EntryType.PLAY, event.round, event.seat, fields)
        case Drew():
            fields = _received(event.cards) | _reshuffle_mark(event)
            return Written(EntryType.DRAW, event.round, event.seat, fields)
        case Passed():
            return Written(EntryType.PASS, event.round, event.seat, {})
        case Dealt():
            fields = {
                "dealer": event.dealer,
                "starter": event.starter,
                "hands": _lists(event.hands),
            }
            return Written(EntryType.DEAL, event.round, None, fields)
        case Forfeited():
            return Written(EntryType.FORFEIT, event.round, event.seat, {"reason": event.reason})
        case RoundEnded():
            fields = round_result(event) | {"scores": list(event.scores)}
            return Written(EntryType.ROUND_END, event.round, None, fields)
        case GameEnded():
            fields = {"winner": event.winner, "end_reason": event.reason}
            return Written(EntryType.GAME_END, None, None, fields)


def round_result(event: RoundEnded) -> Fields:
    return {
        "number": event.round,
        "winner": event.winner,
        "points": event.points,
        "blocked": event.blocked,
        "hands": _lists(event.hands),
    }


def by_hand(fields: Fields) -> bool:
    """Whether an entry is a move that its player made, and not their plan or autoplay."""
    return fields.get("by") == "player" and not (fields.get("auto") or fields.get("planned"))


def read_move(type_: str, fields: Fields) -> Move:
    """The move behind a `play`, `draw` or `pass` entry."""
    if type_ == EntryType.PLAY:
        return Move(Action.PLAY, CARDS[fields["card"]], Suit(fields["suit"]))
    return DRAW if type_ == EntryType.DRAW else PASS


def _play_fields(event: Played) -> Fields:
    fields: Fields = {"card": event.card, "suit": event.suit}
    if event.skipped is not None:
        fields["skipped"] = event.skipped
    if event.reversed:
        fields["reversed"] = True
    if event.penalty:
        fields["penalty"] = {"seat": event.penalty.seat} | _received(event.penalty.cards)
    return fields


def _reshuffle_mark(event: Played | Drew) -> Fields:
    return {"reshuffled": True} if event.reshuffled else {}


def _received(cards: Cards) -> Fields:
    return {"count": len(cards), "cards": list(cards)}


def _lists(hands: Iterable[Cards]) -> list[list[str]]:
    return [list(hand) for hand in hands]
