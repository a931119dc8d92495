import pytest

from games.engine.game import legal_moves
from tests.engine.positions import after, hand, offered, position, refusal


def test_a_card_matches_by_suit_or_by_rank():
    game = position("9S 5H 6D | KC", "5S", stock="3C")
    assert offered(game) == ["9S", "5H", "draw"]
    assert refusal(game, "6D") == "card_not_playable"


def test_a_play_moves_the_card_sets_the_suit_and_ends_the_turn():
    game, _ = after(position("9S 5H 6D | KC | 4C", "5S"), "5H")
    assert (hand(game, 0), game.round.discards) == ("9S 6D", ("5S", "5H"))
    assert (game.round.suit, game.round.turn) == ("hearts", 1)


def test_a_named_suit_replaces_the_top_cards():
    assert offered(position("9S 5H | KC", "8S", suit="hearts")) == ["5H", "pass"]


@pytest.mark.parametrize("card", ["KS", "3S", "5S", "4D"])
def test_a_card_held_elsewhere_is_refused_alike_wherever_it_is(card):
    assert refusal(position("9S | KS", "5S", stock="3S"), card) == "card_not_in_hand"


def test_an_ordinary_card_may_name_only_its_own_suit():
    game = position("9S 6D | KC", "5S")
    assert after(game, "9S spades") == after(game, "9S")
    assert refusal(game, "9S hearts") == "suit_not_allowed"


def test_refusals_come_in_the_order_turn_hand_match_suit():
    game = position("9S 6D | KS", "5S")
    assert refusal(game, "4D hearts", seat=1) == "not_your_turn"
    assert refusal(game, "4D hearts") == "card_not_in_hand"
    assert refusal(game, "6D hearts") == "card_not_playable"


def test_a_seat_off_turn_has_no_moves():
    assert legal_moves(position("9S | KS", "5S"), 1) == []
