"""Tables with any rules at all."""

from itertools import chain

from games.engine.cards import DECK
from games.engine.rules import FREE_RANKS, Draw, Eights, Penalty, Rules, Scoring, most_players
from tests.engine.positions import position


def any_table(rng):
    """Rules for a game of about one round, and a number of players that they allow."""
    skip_rank, reverse_rank = rng.sample(FREE_RANKS, 2)
    rules = Rules(
        *(rng.random() < 0.8 for _ in range(3)),
        eights=rng.choice(list(Eights)),
        draw=rng.choice(list(Draw)),
        target_score=1,
        hand_size=rng.randint(3, 10),
        penalty=rng.choice(list(Penalty)),
        reshuffle=rng.random() < 0.6,
        skip_rank=skip_rank,
        reverse_rank=reverse_rank,
        scoring=rng.choice(list(Scoring)),
    )
    return rules, rng.randint(2, most_players(rules))


def endgame(hands, top, **options):
    """As `position`, but the cards that are not named have been played, so all can be counted."""
    game = position(hands, top, **options)
    round_ = game.round
    named = {*chain(*round_.hands), *round_.stock, top}
    played = tuple(card for card in DECK if card not in named)
    return game._replace(round=round_._replace(discards=played + round_.discards))
