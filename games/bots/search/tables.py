"""The rules of a round, stated a second time, for thousands of tables at once.

A stock has no order here: a card is picked at random as it is taken. tests/bots/test_tables.py
holds each move to what the engine does.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from games.bots.effects import reverses, stacks
from games.bots.search.masks import (
    ALL,
    BIT,
    NO_CARD,
    PLACE,
    TWOS,
    Dice,
    Masks,
    Numbers,
    mask,
    passed_over,
    pick,
    place_of,
)
from games.engine.cards import DECK
from games.engine.legality import plays
from games.engine.round import CLOCKWISE
from games.engine.rules import MAX_RESHUFFLES, Draw, Penalty, Rules
from games.engine.sight import SeatView

_NOTHING = np.uint64(0)


class Lookups(NamedTuple):
    """What the rules make of each card. A turn is twice a seat, plus 1 if counterclockwise."""

    playable: Masks  # By face: the place of the card with the top rank and the suit to follow.
    next_turn: Numbers  # By turn.
    turn_after: Numbers  # By turn and the card played.


@cache
def lookups(rules: Rules, players: int) -> Lookups:
    playable = np.zeros(NO_CARD + 1, np.uint64)
    turns = np.arange(2 * players, dtype=np.uint8)
    next_turn = ((turns + np.where(turns & 1, -2, 2)) % (2 * players)).astype(np.uint8)
    turn_after = np.repeat(turns[:, None], NO_CARD + 1, axis=1)
    for card in DECK:
        playable[PLACE[card]] = mask(plays(rules.eights, card.rank, card.suit))
        after = next_turn[turns ^ reverses(rules, card.rank)]
        skips = rules.skip and card.rank == rules.skip_rank
        turn_after[:, PLACE[card]] = next_turn[after] if skips else after
    return Lookups(playable, next_turn, turn_after.ravel())


class Tables:
    """One position with many deals of its hidden cards, each of which then goes its own way.

    `hands` has a row for each seat and a column for each deal, and keeps every column. The other
    arrays have an item for each table still in hand, and `column` says which that is.
    """

    def __init__(self, view: SeatView, seat: int, hands: Masks, stocks: Masks, dice: Dice) -> None:
        """`seat` is on turn."""
        self.rules, self.dice, self.hands = view.rules, dice, hands
        self.players, size = hands.shape
        self.lookups = lookups(view.rules, self.players)
        self._cells, self._starts = hands.reshape(-1), np.arange(2 * self.players) // 2 * size

        def each(value: int) -> Numbers:
            return np.full(size, value, np.uint8)

        top = view.discards[-1]
        self.column: Numbers = np.arange(size)
        self.stock, self.discards = stocks, np.full(size, mask(view.discards), np.uint64)
        self.turn = each(2 * seat + (view.direction != CLOCKWISE))
        self.top, self.face = each(PLACE[top]), each(place_of(top.rank, view.suit))
        self.passes, self.owed = each(view.passes), each(view.owed)
        self.reshuffles = each(view.reshuffles)
        # What the seat on turn may choose from. It is nothing once the round is over.
        self.only: Masks = np.full(size, TWOS if view.owed else ALL)
        if view.drawn and seat == view.seat:
            self.only[:] = mask(view.hand[-1:])
        if view.passes == self.players or not all(view.card_counts):
            self.only[:] = 0

    def cells(self, turns: Numbers) -> Numbers:
        """For each table, where the hand of the seat that has a turn lies in the flat `hands`."""
        found: Numbers = self._starts.take(turns) + self.column
        return found

    def options(self, held: Masks) -> Masks:
        return held & self.lookups.playable.take(self.face) & self.only

    def drop_finished(self) -> None:
        going = np.flatnonzero(self.only != 0)
        self.column, self.stock, self.only = self.column[going], self.stock[going], self.only[going]
        self.turn, self.top, self.face = self.turn[going], self.top[going], self.face[going]
        self.passes, self.owed = self.passes[going], self.owed[going]
        self.reshuffles, self.discards = self.reshuffles[going], self.discards[going]

    def play(self, cards: Numbers, faces: Numbers) -> None:
        """Plays a card at each table, but for those with NO_CARD."""
        cells, bits, moved = self.cells(self.turn), np.uint64(1) << cards, cards != NO_CARD
        left = self._cells.take(cells) ^ bits
        self._cells[cells] = left
        self.discards |= bits
        # Arithmetic, since `where` is slower on a condition with no pattern.
        self.top += (cards - self.top) * moved
        self.face += (faces - self.face) * moved
        self.passes *= ~moved
        self.only = (self.only | moved * ALL) * (left != 0)
        self.turn = self.lookups.turn_after.take(self.turn * np.uint16(NO_CARD + 1) + cards)
        if self.rules.draw_two:
            self._fine(np.flatnonzero(bits & TWOS != 0))

    def hold_back(self, rows: Numbers) -> None:
        """Draws at these tables, or passes where that is the move."""
        if stacks(self.rules):
            owing = self.owed[rows] > 0
            self._take_owed(rows[owing])
            self._end_turn(rows[owing])
            rows = rows[~owing]
        if self.rules.draw == Draw.ONCE_AND_PLAY and (drawn := self.only[rows] != ALL).any():
            self._end_turn(rows[drawn])
            rows = rows[~drawn]
        playable = self.lookups.playable.take(self.face[rows])
        if self.rules.draw == Draw.UNTIL_PLAYABLE:
            taken = self._take_until(rows, playable)
            self._end_turn(rows[taken == 0])
        else:
            taken = self._take_one(rows)
            may_play = (taken & playable != 0) & (self.rules.draw == Draw.ONCE_AND_PLAY)
            self.only[rows] = taken
            self._end_turn(rows[~may_play])
        self.passes[rows] = passes = (self.passes[rows] + 1) * (taken == 0)
        self.only[rows[passes == self.players]] = 0

    def _fine(self, rows: Numbers) -> None:
        """What a Two does to the seat that it has put on turn."""
        self.owed[rows] += 2
        going = self.only[rows] != 0
        if self.rules.penalty == Penalty.STACK:
            self.only[rows[going]] = TWOS
            self._take_owed(rows[~going])
            return
        self._take_owed(rows)
        if self.rules.penalty == Penalty.TAKE_AND_MISS:
            self._end_turn(rows[going])

    def _end_turn(self, rows: Numbers) -> None:
        self.turn[rows] = self.lookups.next_turn.take(self.turn[rows])
        self.only[rows] = ALL

    def _take_owed(self, rows: Numbers) -> None:
        while len(rows):
            taken = self._take_one(rows)
            self.owed[rows] = owed = (self.owed[rows] - 1) * (taken != 0)
            rows = rows[owed > 0]

    def _take_one(self, rows: Numbers) -> Masks:
        self._reshuffle(rows, ALL)
        stock = self.stock[rows]
        return self._take(rows, BIT.take(pick(stock, self.dice))) if stock.any() else stock

    def _take_until(self, rows: Numbers, playable: Masks) -> Masks:
        before = self._reshuffle(rows, playable)
        if not (stock := self.stock[rows]).any():
            return before | stock
        found = BIT.take(pick(stock & playable, self.dice))
        return before | self._take(rows, found | passed_over(stock, playable, self.dice))

    def _take(self, rows: Numbers, cards: Masks) -> Masks:
        self.stock[rows] ^= cards
        self._cells[self._starts.take(self.turn[rows]) + self.column[rows]] |= cards
        return cards

    def _reshuffle(self, rows: Numbers, wanted: Masks | np.uint64) -> Masks | np.uint64:
        """Where a stock has no wanted card, all of it is taken and the discards replace it."""
        if not self.rules.reshuffle or not (short := self.stock[rows] & wanted == 0).any():
            return _NOTHING
        taken, rows = self._take(rows, self.stock[rows] * short), rows[short]
        allowed = self.reshuffles[rows] < MAX_RESHUFFLES
        self.stock[rows] = pile = (self.discards[rows] ^ BIT.take(self.top[rows])) * allowed
        self.discards[rows] ^= pile
        self.reshuffles[rows] += pile != 0
        return taken
