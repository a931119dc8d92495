"""What a round's log tells about the other hands.

A set of cards is an integer with a bit for each, which makes counting them cheap.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from games.bots.effects import stacks
from games.engine.cards import CARDS, DECK, TWO, Suit
from games.engine.legality import plays
from games.engine.log import Fields
from games.engine.rules import Draw, Eights
from games.engine.sight import SeatView

BIT: dict[str, int] = {card: 1 << place for place, card in enumerate(DECK)}
ANY_CARD = (1 << len(DECK)) - 1


def card_set(cards: Iterable[str]) -> int:
    return sum(map(BIT.__getitem__, cards))


TWOS = card_set(card for card in DECK if card.rank == TWO)


@cache
def playable_on(eights: Eights, top_rank: str, suit: str) -> int:
    return card_set(plays(eights, top_rank, Suit(suit)))


class Memory(NamedTuple):
    unseen: int  # The cards in the other hands and the stock.
    hands: list[list[int]]  # By seat, for each card held: the set of cards that it could be.
    favourites: dict[int, str]  # The suit to which each seat last turned the play.

    def chance_stuck(self, seat: int, playable: int) -> float:
        """The chance that a seat holds none of `playable`, taking its cards as independent."""
        chance = 1.0
        for options in self.hands[seat]:
            chance *= 1 - (options & playable).bit_count() / options.bit_count()
        return chance


def recall(view: SeatView, seen: Sequence[Fields]) -> Memory:
    """What each hand may hold.

    A seat that drew or passed is taken to have had nothing that it was allowed to play.
    """
    unseen = ANY_CARD ^ card_set(view.hand) ^ card_set(view.discards)
    watcher = _Watcher(view)
    watcher.follow(seen)
    hands = watcher.hands
    for seat, count in enumerate(view.card_counts):
        # With no log, or after a bluff, a card could be any that has not been seen.
        known = hands[seat] if len(hands[seat]) == count else [unseen] * count
        hands[seat] = [options & unseen or unseen for options in known]
    return Memory(unseen, hands, watcher.favourites)


class _Watcher:
    """Goes through a round's log as one seat saw it. Only the other seats' hands come out right."""

    def __init__(self, view: SeatView) -> None:
        self.hands: list[list[int]] = [[] for _ in view.card_counts]
        self.favourites: dict[int, str] = {}
        self._rules, self._seat = view.rules, view.seat
        self._top = view.discards[0]
        self._suit: str = self._top.suit
        self._pile = 0  # The discards under the top card.
        self._stock, self._in_stock = 0, ANY_CARD  # Its size, and what its cards could be.
        self._owing = False
        self._drew: int | None = None  # The seat whose single card, just drawn, may yet be played.

    def follow(self, seen: Sequence[Fields]) -> None:
        for entry in seen:
            type_ = entry["type"]
            if type_ == "deal":
                self._deal(entry)
            elif type_ in ("play", "draw", "pass"):
                if self._drew is not None and self._drew != entry["seat"]:
                    self._rule_out_drawn_card(self._drew)
                drawn, self._drew = self._drew == entry["seat"], None
                if type_ == "play":
                    self._play(entry)
                elif not drawn:  # A pass after a draw turns down only the card that was drawn.
                    self._hold_back(entry)
        if self._drew is not None and self._drew != self._seat:
            self._rule_out_drawn_card(self._drew)

    def _deal(self, entry: Fields) -> None:
        size = self._rules.hand_size
        self.hands = [[ANY_CARD] * size for _ in self.hands]
        self._top = CARDS[entry["starter"]]
        self._suit = self._top.suit
        self._stock = len(DECK) - size * len(self.hands) - 1

    def _play(self, entry: Fields) -> None:
        self._pile |= BIT[self._top]
        seat, self._top = entry["seat"], CARDS[entry["card"]]
        if seat != self._seat:
            _take_out(self.hands[seat], BIT[self._top])
        if entry["suit"] != self._suit:
            self.favourites[seat] = self._suit = entry["suit"]
        self._owing = self._top.rank == TWO and stacks(self._rules)
        if penalty := entry.get("penalty"):
            self._take(penalty["seat"], penalty["count"], "reshuffled" in entry)

    def _hold_back(self, entry: Fields) -> None:
        """A draw or a pass. One that settles a debt shows a lack of Twos, and of nothing else."""
        seat, draws = entry["seat"], entry["type"] == "draw"
        owing, self._owing = self._owing, False
        useless = ~(TWOS if owing else self._playable())
        if draws:
            self._take(seat, entry["count"], "reshuffled" in entry)
        hand = self.hands[seat]
        # A draw goes on only past cards that cannot be played, but its last could be any, and so
        # could all that pay a debt.
        free = (entry["count"] if owing else 1) if draws else 0
        for place in range(len(hand) - free):
            hand[place] &= useless
        if draws and not owing and self._rules.draw == Draw.ONCE_AND_PLAY:
            self._drew = seat

    def _rule_out_drawn_card(self, seat: int) -> None:
        """The draw ended the turn, so its card could not be played."""
        self.hands[seat][-1] &= ~self._playable()

    def _playable(self) -> int:
        return playable_on(self._rules.eights, self._top.rank, self._suit)

    def _take(self, seat: int, count: int, reshuffled: bool) -> None:
        if reshuffled:
            # The old stock is used up first. From then on it is known which cards are in the stock.
            self.hands[seat] += [self._in_stock] * self._stock
            count -= self._stock
            for hand in self.hands:
                hand[:] = [options & ~self._pile for options in hand]
            self._stock, self._in_stock, self._pile = self._pile.bit_count(), self._pile, 0
        self.hands[seat] += [self._in_stock] * count
        self._stock -= count


def _take_out(hand: list[int], card: int) -> None:
    """Forget the oldest card that could have been the one played."""
    for place, options in enumerate(hand):
        if options & card:
            del hand[place]
            return
    hand[:] = [ANY_CARD] * (len(hand) - 1)
