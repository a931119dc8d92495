"""What a seat may play and draw. Nothing here needs a card that a seat cannot see."""

from functools import cache

from games.engine.cards import DECK, EIGHT, SUITS, TWO, Card, Cards, Suit
from games.engine.moves import DRAW, PASS, Action, Move
from games.engine.rules import MAX_RESHUFFLES, Eights, Rules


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


def candidates(hand: Cards, owed: int, drawn: bool) -> Cards:
    """The cards that a player may choose from: the one just drawn, Twos against a debt, or all."""
    if drawn:
        return hand[-1:]
    if owed:
        return tuple(card for card in hand if card.rank == TWO)
    return hand


def can_reshuffle(rules: Rules, discards: Cards, reshuffles: int) -> bool:
    return rules.reshuffle and len(discards) > 1 and reshuffles < MAX_RESHUFFLES


def moves_for(
    rules: Rules,
    hand: Cards,
    top_card: Card,
    suit: Suit,
    can_draw: int,
    owed: int = 0,
    drawn: bool = False,
) -> list[Move]:
    """The plays, and then the draw or the pass. `can_draw` is true while a card can be had."""
    playable = plays(rules.eights, top_card.rank, suit)
    cards = candidates(hand, owed, drawn) if owed or drawn else hand
    moves = [move for card in cards if card in playable for move in playable[card]]
    moves.append(DRAW if can_draw and not drawn else PASS)
    return moves
