"""Arrays of sets of cards. A set is a 64-bit mask, in which each suit has a lane of 16 bits."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.engine.cards import CARDS, DECK, EIGHT, RANKS, SUITS, TWO, Suit

Masks = NDArray[np.uint64]
Numbers = NDArray[Any]
Dice = np.random.Generator

LANE = 16
NO_CARD = LANE * len(SUITS)
_RANK_BITS = (1 << len(RANKS)) - 1


def place_of(rank: str, suit: Suit) -> int:
    """The number of a card's bit."""
    return SUITS.index(suit) * LANE + RANKS.index(rank)


PLACE: dict[str, int] = {card: place_of(card.rank, card.suit) for card in DECK}


def mask(cards: Iterable[str]) -> int:
    return sum(1 << PLACE[card] for card in cards)


def of_rank(rank: str) -> int:
    return mask(card for card in DECK if card.rank == rank)


def from_memory(cards: int) -> int:
    """The mask for a set of `games.bots.memory`, which leaves no room between the suits."""
    return sum((cards >> len(RANKS) * n & _RANK_BITS) << LANE * n for n in range(len(SUITS)))


ALL, TWOS, EIGHTS = np.uint64(mask(DECK)), np.uint64(of_rank(TWO)), np.uint64(of_rank(EIGHT))
BIT = np.array([*(1 << place for place in range(NO_CARD)), 0], np.uint64)

# A row for each lane that there can be, and a column for each of its bits.
_HOLDS = np.arange(_RANK_BITS + 1)[:, None] >> np.arange(LANE) & 1
_NTH_RANK = np.argsort(1 - _HOLDS, axis=1, kind="stable").astype(np.uint8).ravel()
_POINTS = (_HOLDS[:, : len(RANKS)] @ [CARDS[f"{rank}C"].points for rank in RANKS]).astype(np.uint16)
_EACH_BYTE, _TOP_BITS = np.uint32(0x01010101), np.uint32(0x80808080)


def suit_lengths(masks: Masks) -> NDArray[np.uint32]:
    """How many cards each set has of each suit, in a byte for each."""
    lengths: NDArray[np.uint32] = np.bitwise_count(masks.view(np.uint16)).view(np.uint32)
    return lengths


def points(masks: Masks) -> Numbers:
    lanes = _POINTS.take(masks.view(np.uint16)).view(np.uint64)
    sums: Masks = lanes * np.uint64(0x0001000100010001) >> np.uint64(48)
    return sums.astype(np.int16)


def rolls(count: int, dice: Dice) -> NDArray[np.uint16]:
    """Random numbers below 65,536, about twice as quickly as `integers` gives them."""
    return dice.bit_generator.random_raw(count // 4 + 1).view(np.uint16)[:count]


def pick(masks: Masks, dice: Dice) -> Numbers:
    """The place of one card of each set, all being equally likely, or NO_CARD for an empty set."""
    running = suit_lengths(masks) * _EACH_BYTE  # Each byte counts the cards up to its suit's end.
    nth = (running >> 24) * rolls(len(masks), dice) >> 16
    # A byte keeps its top bit if the nth card lies beyond its suit.
    suit = np.bitwise_count((nth * _EACH_BYTE | _TOP_BITS) - running & _TOP_BITS)
    nth -= running << 8 >> suit * 8 & 0xFF
    start = suit * LANE
    lane = (masks >> start).astype(np.uint32) & _RANK_BITS
    places: Numbers = start + _NTH_RANK.take(lane * LANE + nth)
    return places


def _passed_over_table(rows: int) -> Masks:
    # Give each card a random depth in the stock. The first of k wanted cards lies at a depth that
    # is distributed as Beta(1, k), and each other card lies above it with just that chance.
    dice = np.random.default_rng(0)
    quantiles = (np.arange(rows) + 0.5) / rows
    depths = [np.ones(rows), *(1 - quantiles ** (1 / k) for k in range(1, _MOST_PLAYABLE + 1))]
    above = dice.random((len(depths), rows, 64), np.float32) < np.array(depths)[:, :, None]
    return np.packbits(above, axis=2).view(np.uint64).ravel()


_MOST_PLAYABLE = len(RANKS) + 2 * (len(SUITS) - 1)  # A suit, a rank and the Eights.
_ROW_BITS = 11
_PASSED_OVER = _passed_over_table(1 << _ROW_BITS)


def passed_over(stocks: Masks, wanted: Masks, dice: Dice) -> Masks:
    """The cards of each shuffled stock that lie above the first wanted one, or else all of them."""
    found = np.bitwise_count(stocks & wanted).astype(np.uint16)
    row = found << _ROW_BITS | rolls(len(stocks), dice) >> 16 - _ROW_BITS
    above: Masks = _PASSED_OVER.take(row)
    return stocks & ~wanted & above
