"""Plays tables out to the end of the round, by rules of thumb that cost a few steps on arrays."""

import numpy as np

from games.bots.search.masks import EIGHTS, LANE, Numbers, pick, rolls, suit_lengths
from games.bots.search.tables import Tables
from games.engine.cards import EIGHT, RANKS, SUITS
from games.engine.rules import Eights

# The last few tables would cost as much as all the others, so they are scored as they stand.
_UNFINISHED, _MOST_TURNS = 0.01, 150
_EIGHT = RANKS.index(EIGHT)

# By the four suits' merits, packed by `_nibbles`: the first of the best, and the lanes of them all.
_MERITS = np.arange(1 << 16)[:, None] >> np.array([0, 8, 4, 12]) & 0xF
_BEST_SUIT = _MERITS.argmax(axis=1).astype(np.uint8)
_BEST_SUITS = (np.equal(_MERITS, _MERITS.max(axis=1)[:, None]) * np.uint16(0xFFFF)).view(np.uint64)


def play_out(tables: Tables, careful: Numbers) -> None:
    """`careful` says of each hand whether it is played with card sense, or else at random."""
    size = len(tables.column)
    for _ in range(_MOST_TURNS):
        going = np.count_nonzero(tables.only != 0)
        if going <= size * _UNFINISHED:
            return
        if going < 0.8 * len(tables.column):
            tables.drop_finished()
        stuck = tables.options(tables.hands.take(tables.cells(tables.turn))) == 0
        tables.hold_back(np.flatnonzero(stuck & (tables.only != 0)))
        tables.play(*choose(tables, careful))


def choose(tables: Tables, careful: Numbers) -> tuple[Numbers, Numbers]:
    """The card that each seat on turn plays, or NO_CARD, and the face that it leaves.

    Card sense is to keep the Eights, and to head for the suit that one holds most of and the others
    are likeliest to lack. Saving or hurrying Twos and Queens made it no stronger.
    """
    cells = tables.cells(tables.turn)
    held, sensible = tables.hands.take(cells), careful.take(cells)
    options = tables.options(held)
    liked = options & ~EIGHTS
    liked |= options * (liked == 0)
    merits = suit_lengths(held & ~EIGHTS) + (suit_lengths(tables.discards) >> 1 & 0x07070707)
    reached = (liked.view(np.uint16) != 0).view(np.uint32) * np.uint32(0xFF)
    liked &= _BEST_SUITS.take(_nibbles(merits & reached))
    cards = pick(options ^ (options ^ liked) * sensible, tables.dice)

    faces, rows = cards.copy(), _naming(tables, cards)
    any_suit = rolls(len(rows), tables.dice) % len(SUITS)
    named = np.where(sensible[rows], _BEST_SUIT.take(_nibbles(merits[rows])), any_suit)
    faces[rows] = named * LANE + _EIGHT
    return cards, faces


def _nibbles(merits: Numbers) -> Numbers:
    packed: Numbers = merits | merits >> 12
    return packed.astype(np.uint16)


def _naming(tables: Tables, cards: Numbers) -> Numbers:
    """The tables at which the card is an Eight that may name a suit."""
    rows = np.flatnonzero(cards & LANE - 1 == _EIGHT)
    if tables.rules.eights == Eights.ANYTIME:
        return rows
    face = tables.face[rows]
    matching: Numbers = rows[(face & LANE - 1 == _EIGHT) | (face // LANE == cards[rows] // LANE)]
    return matching
