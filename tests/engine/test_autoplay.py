import random

import pytest

from games.engine.autoplay import forced_move
from games.engine.cards import DECK
from games.engine.game import apply, legal_moves, start
from games.engine.moves import Action, Move
from games.engine.sight import seat_view
from games.management.waits import Help, median_waits, plainly
from tests.engine.positions import RULE_SETS
from tests.support.postgres import postgres_run


def by_the_table(game):
    """The three lines of the rules' table, worked out from the legal moves alone."""
    *plays, draw_or_pass = legal_moves(game, game.round.turn)
    cards, hand = {play.card for play in plays}, game.round.hands[game.round.turn]
    if not cards:
        return "nothing to play", draw_or_pass
    card = min(cards)
    if len(hand) == 1:
        return "last Eight" if card.rank == "8" else "last card", Move(Action.PLAY, card, card.suit)
    if len(cards) == 1 and card.rank != "8":
        return "one card", Move(Action.PLAY, card, card.suit)
    return "one Eight" if len(cards) == 1 else "several", None


def test_exactly_the_forced_moves_are_forced_under_every_rule_set():
    rng, met = random.Random(0), set()

    def shuffle(_round):
        return tuple(rng.sample(DECK, len(DECK)))

    for number, rules in enumerate(RULE_SETS):
        game, _ = start(rules, 2 + number % 5, frozenset(), shuffle)
        while not game.end_reason:
            kind, right = by_the_table(game)
            assert forced_move(game) == right
            met.add((kind, right and right.action))
            move = right or plainly(seat_view(game, game.round.turn), rng)
            game, _ = apply(game, game.round.turn, move, shuffle, 3)
        assert game.round.number <= 3
    assert len(met) == 7


@postgres_run  # It needs no database, so one of the two runs is enough.
@pytest.mark.parametrize(("players", "games", "most"), [(2, 200, 65), (4, 1000, 46)])
def test_autoplay_leaves_a_game_few_waits(players, games, most):
    assert median_waits(players, Help.AUTOPLAY, games)[0] <= most
    assert median_waits(players, Help.NONE, 20)[0] > most
