"""With no house rule, the engine plays the very games that release 1.1 played."""

import hashlib
import itertools
import json
import random

import pytest

from games.engine.autoplay import forced_move
from games.engine.fairness import FairShuffle
from games.engine.game import apply, legal_moves, ranks, start
from games.engine.log import write
from games.engine.rules import Draw, Eights, Rules

# What `digest` gives with the engine of 1.1.0, by the number of players.
RELEASED = {
    2: "c6b30615b8d304a7",
    3: "51abbb2a3f659836",
    4: "8bf94752ae80ec8d",
    5: "8c9540ca4f63298b",
    6: "4e3b8c00d94b46b3",
}


def digest(players):
    """Sums up the log, the moves on offer and the ranks of a game under each of 48 rule sets."""
    total, draws = hashlib.sha256(), (Draw.UNTIL_PLAYABLE, Draw.ONCE_AND_PASS)
    for number, options in enumerate(itertools.product(*[(True, False)] * 3, Eights, draws)):
        rng, shuffle = random.Random(number), FairShuffle(bytes([number]), ["a"] * players)
        game, _ = start(Rules(*options), players, frozenset(), shuffle)
        while not game.end_reason:
            moves, forced = legal_moves(game, game.round.turn), forced_move(game)
            among = moves if rng.random() < 0.3 else moves[:-1] or moves
            move = among[int(rng.random() * len(among))]
            game, events = apply(game, game.round.turn, move, shuffle, 3)
            total.update(json.dumps([moves, forced, [*map(write, events)]]).encode())
        total.update(bytes(ranks(game)))
    return total.hexdigest()[:16]


@pytest.mark.parametrize("players", range(2, 7))
def test_the_same_decks_and_moves_give_the_same_game(players):
    assert digest(players) == RELEASED[players]
