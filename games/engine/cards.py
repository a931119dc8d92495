"""The 52 cards, what they score, and how people write them."""

from collections.abc import Iterable
from enum import StrEnum

from games.engine.sentences import gettext as _


class Suit(StrEnum):
    CLUBS = "clubs"
    DIAMONDS = "diamonds"
    HEARTS = "hearts"
    SPADES = "spades"

    @property
    def letter(self) -> str:
        return self[0].upper()


SUITS = tuple(Suit)
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
ACE, TWO, EIGHT, QUEEN = "A", "2", "8", "Q"
SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))
_POINTS = {ACE: 1, EIGHT: 50, "J": 10, QUEEN: 10, "K": 10}


class Card(str):
    """A card is its own name, such as `10H`, so it goes into JSON and SQL as it is."""

    rank: str
    suit: Suit
    points: int


def _card(rank: str, suit: Suit) -> Card:
    card = Card(rank + suit.letter)
    card.rank, card.suit, card.points = rank, suit, _POINTS.get(rank) or int(rank)
    return card


Cards = tuple[Card, ...]
DECK: Cards = tuple(_card(rank, suit) for suit in SUITS for rank in RANKS)
CARDS: dict[str, Card] = {str(card): card for card in DECK}

_SUIT_SPELLINGS = {
    spelling: suit
    for suit, outline in zip(SUITS, "♧♢♡♤", strict=True)
    for spelling in (suit.value, suit[:-1], suit[0], SYMBOLS[suit], outline)
}
_CARD_SPELLINGS = {
    rank + spelling: card
    for card in DECK
    for rank in ((card.rank.lower(), "t") if card.rank == "10" else (card.rank.lower(),))
    for spelling, suit in _SUIT_SPELLINGS.items()
    if suit is card.suit
}
# Phone keyboards follow a suit's symbol with an invisible mark that picks its emoji or text form.
_INVISIBLE = str.maketrans("", "", "\ufe0e\ufe0f")


def _plain(text: str) -> str:
    return text.translate(_INVISIBLE).strip().lower()


def parse_suit(text: str) -> Suit:
    """Read `spades`, `Spade`, `s` or `♠`. Raises ValueError for anything that is no suit."""
    if suit := _SUIT_SPELLINGS.get(_plain(text)):
        return suit
    # Translators: leave the four suits in English, as they must be typed.
    raise ValueError(_("Not a suit. Write clubs, diamonds, hearts or spades."))


def parse_card(text: str) -> Card:
    """Read `10H`, `th` or `10♥`. Raises ValueError for anything that is no card."""
    if card := CARDS.get(text) or _CARD_SPELLINGS.get(_plain(text)):
        return card
    # No example card here: it could be one that is hidden from the reader.
    # Translators: leave the letters as they must be typed.
    raise ValueError(_("Not a card. Write a rank (A, 2 to 10, J, Q, K), then a suit (C, D, H, S)."))


def cards(names: str) -> Cards:
    """The cards in a text of exact names such as `9S 10H`."""
    return tuple([CARDS[name] for name in names.split()])


def points(hand: Iterable[Card]) -> int:
    return sum(card.points for card in hand)
