"""Which cards may go on the discard pile. Nothing here needs a card that a seat cannot see."""

from functools import cache

from games.engine.cards import DECK, EIGHT, SUITS, Card, Cards, Suit
from games.engine.moves import DRAW, PASS, Action, Move
from games.engine.rules import Eights, Rules


@cache
def plays(eights: Eights, top_rank: str, suit: Suit) -> dict[Card, tuple[Move, ...]]:
    """Every playable card of the deck, with the ways to play it. There are 156 such tables."""
    table: dict[Card, tuple[Move, ...]] = {}
    for card in DECK:
        matches = card.suit is suit or card.rank == top_rank
        if card.rank == EIGHT and (matches or eights is Eights.ANYTIME):
            table[card] = tuple(Move(Action.PLAY, card, named) for named in SUITS)
        elif matches or (card.rank == EIGHT and eights is Eights.SUIT_IF_MATCHING):
            table[card] = (Move(Action.PLAY, card),)
    return table


def moves_for(rules: Rules, hand: Cards, top_card: Card, suit: Suit, stock: int) -> list[Move]:
    playable = plays(rules.eights, top_card.rank, suit)
    moves = [move for card in hand if card in playable for move in playable[card]]
    moves.append(DRAW if stock else PASS)
    return moves
