"""What a seat knows, as numbers from 0 to 1. The layout is the same at every table."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.engine.cards import CARDS, DECK, RANKS, SUITS
from games.engine.log import EntryType, Fields
from games.engine.round import COUNTERCLOCKWISE
from games.engine.rules import (
    ENUMERATED,
    MAX_HAND_SIZE,
    MAX_PLAYERS,
    MAX_RESHUFFLES,
    MAX_TARGET_SCORE,
    Rules,
)
from games.engine.sight import SeatView
from games.rl.actions import action_mask

Observation = dict[str, NDArray[Any]]

_MOST_OWED = 2 * len(SUITS)
_PLACES = {str(card): place for place, card in enumerate(DECK)}


@cache
def _rule_numbers(rules: Rules) -> tuple[float, ...]:
    return (
        rules.draw_two,
        rules.reshuffle,
        rules.target_score / MAX_TARGET_SCORE,
        rules.hand_size / MAX_HAND_SIZE,
        *(rules.skip and rank == rules.skip_rank for rank in RANKS),
        *(rules.reverse and rank == rules.reverse_rank for rank in RANKS),
        *(getattr(rules, name) == value for name, kind in ENUMERATED.items() for value in kind),
    )


# Trained policies depend on this order.
_SIZES = {
    "hand": len(DECK),
    "top_card": len(DECK),
    "discards": len(DECK),
    "played": len(DECK),
    "suit": len(SUITS),
    "seated": MAX_PLAYERS,
    "card_counts": MAX_PLAYERS,
    "scores": MAX_PLAYERS,
    "drew_on": MAX_PLAYERS * len(SUITS),
    "table": 6,
    "rules": len(_rule_numbers(Rules())),
}
SIZE = sum(_SIZES.values())
PARTS = {
    name: slice(end - size, end)
    for (name, size), end in zip(_SIZES.items(), accumulate(_SIZES.values()), strict=True)
}


def encode(view: SeatView, log: Sequence[Fields], on_turn: bool) -> Observation:
    """A seat's observation and action mask. `log` is this round's, from its deal on."""
    numbers = np.zeros(SIZE, np.float32)
    for name, cards in _card_sets(view, log).items():
        numbers[PARTS[name]][[_PLACES[card] for card in cards]] = 1
    for name, values in (_seat_numbers(view, log) | _table_numbers(view)).items():
        numbers[PARTS[name]][: len(values)] = values
    return {"observation": numbers, "action_mask": action_mask(view.legal_moves if on_turn else ())}


def _card_sets(view: SeatView, log: Sequence[Fields]) -> dict[str, Iterable[str]]:
    return {
        "hand": view.hand,
        "top_card": view.discards[-1:],
        "discards": view.discards,
        "played": [log[0]["starter"], *(entry["card"] for entry in log if "card" in entry)],
    }


def _seat_numbers(view: SeatView, log: Sequence[Fields]) -> dict[str, Sequence[float]]:
    """The parts that list the seats: the viewer's first, and then clockwise."""
    players, drew_on = len(view.scores), _suits_drawn_on(log)
    seats = [(view.seat + step) % players for step in range(players)]
    return {
        "seated": [1] * players,
        "card_counts": [view.card_counts[seat] / len(DECK) for seat in seats],
        "scores": [min(1, view.scores[seat] / view.rules.target_score) for seat in seats],
        "drew_on": [drew_on.get(seat) == suit for seat in seats for suit in SUITS],
    }


def _table_numbers(view: SeatView) -> dict[str, Sequence[float]]:
    return {
        "suit": [view.suit == suit for suit in SUITS],
        "table": [
            view.stock / len(DECK),
            view.direction == COUNTERCLOCKWISE,
            view.owed / _MOST_OWED,
            view.drawn,
            view.passes / len(view.scores),
            view.reshuffles / MAX_RESHUFFLES,
        ],
        "rules": _rule_numbers(view.rules),
    }


def _suits_drawn_on(log: Sequence[Fields]) -> dict[int, str]:
    """For each seat that has drawn or passed, the suit that was to be followed the last time."""
    suit: str = CARDS[log[0]["starter"]].suit
    drew_on = {}
    for entry in log:
        if "card" in entry:
            suit = entry["suit"]
        elif entry["type"] in (EntryType.DRAW, EntryType.PASS):
            drew_on[entry["seat"]] = suit
    return drew_on
