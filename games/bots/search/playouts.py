"""Plays tables out to the end of the round, by rules of thumb that cost a few steps on arrays."""

from functools import cache

import numpy as np

from games.bots.effects import skips
from games.bots.medium import NEARLY_OUT
from games.bots.search.masks import (
    EIGHTS,
    LANE,
    Masks,
    Numbers,
    of_rank,
    pick,
    rolls,
    suit_lengths,
)
from games.bots.search.tables import Tables
from games.engine.cards import EIGHT, RANKS, SUITS, TWO
from games.engine.rules import Eights, Rules

# The last few tables would cost as much as all the others, so they are scored as they stand.
_UNFINISHED, _MOST_TURNS = 0.01, 150
_EIGHT = RANKS.index(EIGHT)

# By the four suits' lengths, packed by `_nibbles`: the lanes of the longest suits, and the first.
_LENGTHS = np.arange(1 << 16)[:, None] >> np.array([0, 8, 4, 12]) & 0xF
_LONGEST = ((_LENGTHS == _LENGTHS.max(axis=1)[:, None]) * 0xFFFF).astype(np.uint16).view(np.uint64)
_BEST_SUIT = _LENGTHS.argmax(axis=1).astype(np.uint8)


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

    Card sense is to keep the Eights, hold up a next player who is nearly out, and head for the
    longest suit.
    """
    cells = tables.cells(tables.turn)
    held, sensible = tables.hands.take(cells), careful.take(cells)
    options, plain = tables.options(held), held & ~EIGHTS
    liked = _prefer(options, plain)
    if attacks := _attacks(tables.rules):
        ahead = tables.hands.take(tables.cells(tables.lookups.next_turn.take(tables.turn)))
        liked = _prefer(liked, (np.bitwise_count(ahead) <= NEARLY_OUT) * attacks)
    lengths = suit_lengths(plain)
    reached = (liked.view(np.uint16) != 0).view(np.uint32) * np.uint32(0xFF)
    liked &= _LONGEST.take(_nibbles(lengths & reached))
    cards = pick(options ^ (options ^ liked) * sensible, tables.dice)

    faces, rows = cards.copy(), _naming(tables, cards)
    any_suit = rolls(len(rows), tables.dice) % len(SUITS)
    named = np.where(sensible[rows], _BEST_SUIT.take(_nibbles(lengths[rows])), any_suit)
    faces[rows] = named * LANE + _EIGHT
    return cards, faces


def _prefer(options: Masks, wanted: Masks) -> Masks:
    """The wanted options, or all of them where none is wanted."""
    both = options & wanted
    preferred: Masks = both | options * (both == 0)
    return preferred


def _nibbles(lengths: Numbers) -> Numbers:
    return (lengths | lengths >> 12).astype(np.uint16)


@cache
def _attacks(rules: Rules) -> np.uint64:
    ranks = [rank for rank in RANKS if skips(rules, rank) or (rank == TWO and rules.draw_two)]
    return np.uint64(sum(map(of_rank, ranks)))


def _naming(tables: Tables, cards: Numbers) -> Numbers:
    """The tables at which the card is an Eight that may name a suit."""
    rows = np.flatnonzero(cards & LANE - 1 == _EIGHT)
    if tables.rules.eights == Eights.ANYTIME:
        return rows
    face = tables.face[rows]
    matching: Numbers = rows[(face & LANE - 1 == _EIGHT) | (face // LANE == cards[rows] // LANE)]
    return matching
