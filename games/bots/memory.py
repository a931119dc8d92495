"""What a round's log tells about the other hands.

A set of cards is an integer with a bit for each, which makes counting them cheap.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from games.engine.cards import CARDS, DECK, Suit
from games.engine.legality import plays
from games.engine.log import Fields
from games.engine.rules import HAND_SIZE, Eights
from games.engine.sight import SeatView

BIT: dict[str, int] = {card: 1 << place for place, card in enumerate(DECK)}
ANY_CARD = (1 << len(DECK)) - 1


def card_set(cards: Iterable[str]) -> int:
    return sum(map(BIT.__getitem__, cards))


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
    """What each hand may hold. A seat that drew or passed is taken to have had nothing to play."""
    unseen = ANY_CARD ^ card_set(view.hand) ^ card_set(view.discards)
    hands, favourites = _follow(view, seen)
    for seat, count in enumerate(view.card_counts):
        # With no log, or after a bluff, a card could be any that has not been seen.
        known = hands[seat] if len(hands[seat]) == count else [unseen] * count
        hands[seat] = [options & unseen or unseen for options in known]
    return Memory(unseen, hands, favourites)


def _follow(view: SeatView, seen: Sequence[Fields]) -> tuple[list[list[int]], dict[int, str]]:
    hands: list[list[int]] = [[] for _ in view.card_counts]
    favourites: dict[int, str] = {}
    top = view.discards[0]
    suit: str = top.suit
    for entry in seen:
        type_ = entry["type"]
        if type_ == "play":
            seat, top = entry["seat"], CARDS[entry["card"]]
            if seat != view.seat:
                _take_out(hands[seat], BIT[top])
            if entry["suit"] != suit:
                favourites[seat] = suit = entry["suit"]
            if penalty := entry.get("penalty"):
                hands[penalty["seat"]] += [ANY_CARD] * penalty["count"]
        elif type_ == "deal":
            hands = [[ANY_CARD] * HAND_SIZE for _ in hands]
        elif type_ in ("draw", "pass") and (seat := entry["seat"]) != view.seat:
            useless = ANY_CARD ^ playable_on(view.rules.eights, top.rank, suit)
            hands[seat] = [options & useless for options in hands[seat]]
            if type_ == "draw":
                # A draw goes on only past cards that cannot be played. Its last could be any.
                hands[seat] += [useless] * (entry["count"] - 1) + [ANY_CARD]
    return hands, favourites


def _take_out(hand: list[int], card: int) -> None:
    """Forget the oldest card that could have been the one played."""
    for place, options in enumerate(hand):
        if options & card:
            del hand[place]
            return
    hand[:] = [ANY_CARD] * (len(hand) - 1)
