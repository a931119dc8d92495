"""Moves as the numbers of a discrete action space."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from games.engine.cards import DECK, EIGHT, SUITS
from games.engine.moves import DRAW, PASS, Action, Move

# Trained policies depend on this order.
MOVES = (
    *(Move(Action.PLAY, card) for card in DECK),
    *(Move(Action.PLAY, card, suit) for card in DECK if card.rank == EIGHT for suit in SUITS),
    DRAW,
    PASS,
)
_ACTIONS = {move: action for action, move in enumerate(MOVES)}


def action_mask(legal: Iterable[Move]) -> NDArray[np.int8]:
    """1 for the action of each legal move, and 0 for the rest."""
    mask = np.zeros(len(MOVES), np.int8)
    mask[[_ACTIONS[move] for move in legal]] = 1
    return mask
