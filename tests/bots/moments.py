"""Rounds as the coach is given them."""

import random
from itertools import count

from games.bots.coach import Moment
from games.bots.table import as_seen, shuffler
from games.engine.events import Dealt
from games.engine.game import Game
from games.engine.round import deal, make_move
from games.engine.sight import seat_view


def lived(rules, players, seed, seat=0, deck=None):
    """The moments of one round from `seat`. `players` are `games.bots.table.Player`s."""
    shuffle, rng, seqs = shuffler(seed), random.Random(seed), count(1)
    round_ = deal(1, len(players), deck or shuffle(1), rules.hand_size)
    event = Dealt(1, round_.dealer, round_.top_card, round_.hands)
    logs, moments = [[] for _ in players], []
    while True:
        game = Game(rules, round_, (0,) * len(players), frozenset())
        for reader, log in enumerate(logs):
            log.append(as_seen(event, reader))
        entry = logs[seat][-1] | {"seq": next(seqs), "by": "player"}
        moments.append(Moment(entry, seat_view(game, seat), round_.turn))
        if round_.over:
            return moments
        move = players[round_.turn].choose(seat_view(game, round_.turn), logs[round_.turn], rng)
        round_, event = make_move(rules, round_, move, shuffle)
