"""Tournaments played in memory, with results by chance."""

import random
from collections import Counter

from games.tournaments.pairing import pair
from games.tournaments.scoring import Result, standings


def stages(entrants, table_size, count, seed=0, blocks=()):
    """For each stage, the standings before it and its pairing."""
    rng, games, byes = random.Random(seed), [], Counter(dict.fromkeys(range(1, entrants + 1), 0))
    for stage in range(count):
        before = standings(byes, games)
        pairing = pair(before, table_size, blocks, f"{seed} {stage}")
        yield before, pairing
        byes.update([pairing.bye] if pairing.bye else [])
        for table in pairing.tables:
            scores = {player: rng.randrange(12) for player in table}
            ranks = {p: 1 + sum(other > scores[p] for other in scores.values()) for p in table}
            games.append([Result(p, ranks[p], False, scores[p]) for p in table])
