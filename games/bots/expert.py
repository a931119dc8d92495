"""The expert bot: it searches for the move with the best chance of winning the game."""

import random
from collections.abc import Sequence

import numpy as np

from games.bots.search.deals import position
from games.bots.search.goals import game_won
from games.bots.search.values import best_move
from games.engine.log import Fields
from games.engine.moves import Move
from games.engine.sight import SeatView

# Playouts, not seconds, so that a seed gives the same move on a busy machine.
HEATS = (4000, 6000, 6000)


def choose(view: SeatView, seen: Sequence[Fields], rng: random.Random) -> Move:
    if len(moves := view.legal_moves) == 1:
        return moves[0]
    dice = np.random.default_rng(rng.getrandbits(64))
    return best_move(position(view, seen), game_won, HEATS, dice)
