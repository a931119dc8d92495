"""The easy bot, which also plays the turns of people whose clock has run out."""

import random

from games.engine.legality import plays
from games.engine.moves import DRAW, PASS, Move
from games.engine.sight import SeatView


def choose(view: SeatView, rng: random.Random) -> Move:
    ways = plays(view.rules.eights, view.discards[-1].rank, view.suit)
    playable = [card for card in view.hand if card in ways]
    if not playable:
        return DRAW if view.stock else PASS
    # The card is picked before the suit, or an Eight would be four times as likely as the others.
    return rng.choice(ways[rng.choice(playable)])
