import pytest

from games.engine.cards import cards
from games.engine.moves import move_body
from games.engine.plan import first_play, offered_plan, planned_move, read_plan
from tests.engine.positions import position


def plan(order, stop_at=0, **suits):
    named = {card: suit for suit, card in suits.items()}
    return read_plan({"round": 1, "cards": order.split(), "suits": named, "stop_at": stop_at})


def said(move):
    return move and " ".join(move_body(move).values())


@pytest.mark.parametrize(
    ("hands", "given", "move"),
    [
        ("5S 6S 3H | KD QD", plan("3H 6S 5S"), "play 6S spades"),
        ("5S 6S 3H | KD QD", plan("6S 3H"), None),
        ("5S 6S 3H | KD QD", plan("6S 5S", stop_at=1), "play 6S spades"),
        ("5S 6S 3H | KD QD", plan("6S 5S", stop_at=2), None),
        ("5S 6S | KD QD JD", plan("6S 5S", stop_at=2), "play 6S spades"),
        ("5S 3H | KD", plan("", stop_at=2), "play 5S spades"),
        ("4H 3H | KD", plan("3H", stop_at=2), "draw"),
        ("8S 3H | KD", plan("3H"), None),
        ("8S 3H 4H 3D | KD", plan("8S"), "play 8S hearts"),
        ("8S 3H 3D | KD", plan("8S"), "play 8S diamonds"),
        ("8S 8H | KD", plan("8S 8H"), "play 8S clubs"),
        ("8S 3H | KD", plan("8S", clubs="8S"), "play 8S clubs"),
        ("8D 3H | KD", plan("8D", clubs="8D"), "play 8D diamonds"),
        ("8S | KD", plan("8S", clubs="8S"), "play 8S spades"),
    ],
)
def test_a_plan_on_the_nine_of_spades(hands, given, move):
    assert said(planned_move(position(hands, "9S", stock="2C"), given)) == move


def test_a_late_turn_plays_the_first_playable_card_whatever_else_is_held():
    game = position("5S 6S 7S 3H | KD", "9S", stock="2C")
    assert said(first_play(game, plan("3H 6S 5S", stop_at=5))) == "play 6S spades"
    assert first_play(game, plan("3H")) is None


@pytest.mark.parametrize(
    ("scoring", "order"),
    [("winner_takes", "4H KH 5D 3C 9H JD 8H"), ("lowest_wins", "KH JD 9H 5D 4H 3C 8H")],
)
def test_the_offer_follows_the_longest_suit_and_keeps_eights(scoring, order):
    game = position("8H 3C 4H KH 9H 5D JD | QD", "9S", scoring=scoring)
    assert offered_plan(game, 0).cards == cards(order)
