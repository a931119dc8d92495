"""The medium bot: card sense, with no memory of the round."""

import random

from games.engine.cards import ACE, EIGHT, QUEEN, TWO, Card, Suit
from games.engine.moves import Move
from games.engine.sight import SeatView

NEARLY_OUT = 2


def choose(view: SeatView, rng: random.Random) -> Move:
    *plays, draw_or_pass = view.legal_moves
    rng.shuffle(plays)  # Ties are broken by chance, so that a play says less about the hand.
    worths = {play: _worth(view, play.card, play.suit) for play in plays if play.card}
    return max(worths, key=worths.__getitem__, default=draw_or_pass)


def _worth(view: SeatView, card: Card, named: Suit | None) -> float:
    suit = named or card.suit
    followers = sum(
        other.suit is suit and other.rank != EIGHT and other != card for other in view.hand
    )
    if card.rank == EIGHT:
        return followers - 20  # An Eight is kept for a turn on which nothing else goes.
    return followers + _hindrance(view, card) + card.points / 100


def _hindrance(view: SeatView, card: Card) -> float:
    """What it is worth to hold up the next player."""
    rules, counts = view.rules, view.card_counts
    ahead = counts[(view.seat + view.direction) % len(counts)]
    behind = counts[(view.seat - view.direction) % len(counts)]
    hinders = (
        (card.rank == TWO and rules.draw_two and view.stock > 0)
        or (card.rank == QUEEN and rules.skip)
        or (card.rank == ACE and rules.reverse and behind > ahead)
    )
    if not hinders:
        return 0
    return 5 if ahead <= NEARLY_OUT else 0.5
