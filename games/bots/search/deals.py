"""Guesses at the hidden cards, each of which fits all that a seat has seen."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from games.bots.memory import playable_on, recall
from games.bots.search.masks import BIT, Dice, Masks, from_memory, mask, pick
from games.engine.log import EntryType, Fields
from games.engine.sight import SeatView


class Position(NamedTuple):
    """All that a search is told. Nothing in it is hidden from the view's seat."""

    view: SeatView
    turn: int
    held: int  # The seat's own cards.
    unseen: int
    slots: list[tuple[int, int]]  # For each hidden card in a hand: its seat, and what it could be.


def position(
    view: SeatView, seen: Sequence[Fields], turn: int | None = None, face_down: Sequence[str] = ()
) -> Position:
    """The seat is on `turn` unless another is, and has yet to look at its `face_down` cards."""
    turn = view.seat if turn is None else turn
    # What is known of the other hands must not give away that they lack the face-down cards.
    known = tuple(card for card in view.hand if card not in face_down)
    unseen, hands, _ = recall(view._replace(hand=known), seen)
    hands[view.seat] = hands[view.seat][-len(face_down) :] if face_down else []
    if turn != view.seat and _found_a_card(view, seen, turn):
        hands[turn][-1] = playable_on(view.rules.eights, view.discards[-1].rank, view.suit) & unseen
    slots = [(seat, from_memory(cards)) for seat, hand in enumerate(hands) for cards in hand]
    slots.sort(key=lambda slot: slot[1].bit_count())
    return Position(view, turn, mask(known), from_memory(unseen), slots)


def _found_a_card(view: SeatView, seen: Sequence[Fields], turn: int) -> bool:
    """Whether the seat on turn has just drawn a card that it can play."""
    drew = bool(seen) and seen[-1]["type"] == EntryType.DRAW and seen[-1]["seat"] == turn
    return drew and (view.drawn or view.stock > 0)


def deal(position: Position, count: int, dice: Dice) -> tuple[Masks, Masks]:
    """The hands of `count` deals, with a row for each seat, and their stocks."""
    hands = np.zeros((len(position.view.card_counts), count), np.uint64)
    hands[position.view.seat] = position.held
    left = np.full(count, position.unseen, np.uint64)
    for seat, cards in position.slots:
        # The slots with least choice come first, so few are left with no card that fits.
        fitting = left & np.uint64(cards)
        dealt = BIT.take(pick(fitting | left * (fitting == 0), dice))
        hands[seat] |= dealt
        left ^= dealt
    return hands, left
