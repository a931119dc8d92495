"""What the hands at the end of a round are worth to a seat, from 0 to 1."""

from collections.abc import Callable

import numpy as np

from games.bots.search.masks import Masks, Numbers, points
from games.engine.rules import Scoring
from games.engine.sight import SeatView

Goal = Callable[[SeatView, Masks], Numbers]
_HAND = 25  # About the points that a round leaves in a loser's hand.


def round_won(view: SeatView, hands: Masks) -> Numbers:
    won: Numbers = _alone_first(-points(hands))[view.seat]
    return won


def game_won(view: SeatView, hands: Masks) -> Numbers:
    """Whether the round wins the game, or if it does not end it, a guess at the seat's chance.

    A standing is the logarithm of a seat's odds. A lead is worth less with more rounds to come.
    """
    held, target = points(hands), view.rules.target_score
    before = np.array(view.scores, np.float32)[:, None]
    if view.rules.scoring == Scoring.LOWEST_WINS:
        scores = before + held
        rounds_left = np.maximum(target - scores.max(axis=0), 0) / _HAND + 0.5
        standing = -1.3 * scores / _HAND / np.sqrt(rounds_left)
    else:
        scores = before + _alone_first(-held) * (held.sum(axis=0, dtype=np.int16) - held)
        rounds_needed = 1 + (target - scores) / (_HAND * (len(hands) - 1))
        standing = -2.3 * np.sqrt(np.maximum(rounds_needed, 0))
    odds = np.exp(standing - standing.max(axis=0))
    over = scores.max(axis=0) >= target
    guess: Numbers = odds[view.seat] / odds.sum(axis=0)
    return np.where(over, _alone_first(standing)[view.seat], guess)


def _alone_first(standing: Numbers) -> Numbers:
    first = standing == standing.max(axis=0)
    alone: Numbers = first & (first.sum(axis=0, dtype=np.uint8) == 1)
    return alone
