"""The easy bot, which also plays the turns of people whose clock has run out."""

import random

from games.engine.legality import candidates, plays
from games.engine.moves import Move
from games.engine.sight import SeatView


def choose(view: SeatView, rng: random.Random) -> Move:
    ways = plays(view.rules.eights, view.discards[-1].rank, view.suit)
    playable = [card for card in candidates(view.hand, view.owed, view.drawn) if card in ways]
    if not playable:
        return view.legal_moves[-1]
    # The card is picked before the suit, or an Eight would be four times as likely as the others.
    return rng.choice(ways[rng.choice(playable)])
