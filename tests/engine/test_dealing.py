import pytest

from games.engine.cards import CARDS, DECK
from games.engine.game import start
from games.engine.round import deal
from games.engine.rules import Rules
from tests.engine.positions import after, position


@pytest.mark.parametrize("players", range(2, 7))
@pytest.mark.parametrize("number", [1, 2, 7])
def test_cards_go_one_at_a_time_from_the_dealers_left(players, number):
    dealer, deck = (number - 1) % players, list(DECK)
    hands = [[] for _ in range(players)]
    for count in range(7 * players):
        hands[(dealer + 1 + count) % players].append(deck.pop(0))
    round_ = deal(number, players, DECK)
    assert [list(hand) for hand in round_.hands] == hands
    assert (round_.dealer, round_.turn) == (dealer, (dealer + 1) % players)
    assert (round_.discards, round_.stock) == ((deck[0],), tuple(deck[1:]))


@pytest.mark.parametrize("starter", ["2H", "QH", "AH", "8H"])
def test_the_starter_has_no_effect(starter):
    deck = [card for card in DECK if card != starter]
    deck.insert(28, CARDS[starter])
    game, _ = start(Rules(), 4, frozenset({0}), lambda _: tuple(deck))
    round_ = game.round
    assert (round_.top_card, round_.suit, round_.turn, round_.direction) == (
        starter,
        "hearts",
        1,
        1,
    )
    assert [len(hand) for hand in round_.hands] == [7, 7, 7, 7]


def test_only_the_scores_carry_over_to_the_next_round():
    game, (_, _, dealt) = after(position("9S | KC | 4D", "5S", direction=-1, number=3), "9S")
    assert (dealt.round, dealt.dealer) == (4, 0)
    assert (game.round.turn, game.round.direction, game.scores) == (1, 1, (14, 0, 0))
