"""The medium bot: card sense, with no memory of the round."""

import random

from games.bots.effects import fines, reverses, skips
from games.engine.cards import EIGHT, Card, Suit
from games.engine.moves import Move
from games.engine.rules import Scoring
from games.engine.sight import SeatView

NEARLY_OUT = 2


def choose(view: SeatView, rng: random.Random) -> Move:
    *plays, draw_or_pass = view.legal_moves
    rng.shuffle(plays)  # Ties are broken by chance, so that a play says less about the hand.
    worths = {play: _worth(view, play.card, play.suit) for play in plays if play.card}
    return max(worths, key=worths.__getitem__, default=draw_or_pass)


def fewest_held(view: SeatView) -> int:
    """The size of the smallest hand among the rivals."""
    return min(count for seat, count in enumerate(view.card_counts) if seat != view.seat)


def _worth(view: SeatView, card: Card, named: Suit | None) -> float:
    suit = named or card.suit
    followers = sum(
        other.suit is suit and other.rank != EIGHT and other != card for other in view.hand
    )
    if view.rules.scoring == Scoring.LOWEST_WINS and fewest_held(view) <= NEARLY_OUT:
        # Whatever is left in the hand is about to count against it.
        return followers + _hindrance(view, card) + card.points / 4
    if card.rank == EIGHT:
        return followers - 20  # An Eight is kept for a turn on which nothing else goes.
    return followers + _hindrance(view, card) + card.points / 100


def _hindrance(view: SeatView, card: Card) -> float:
    """What it is worth to hold up the next player."""
    rules, counts = view.rules, view.card_counts
    ahead = counts[(view.seat + view.direction) % len(counts)]
    behind = counts[(view.seat - view.direction) % len(counts)]
    hinders = (
        fines(view, card.rank)
        or skips(rules, card.rank)
        or (reverses(rules, card.rank) and behind > ahead)
    )
    if not hinders:
        return 0
    return 5 if ahead <= NEARLY_OUT else 0.5
