import pytest

from games.engine.game import ends_turn
from games.engine.rules import Draw, Eights
from tests.engine.positions import after, hand, move, offered, position, refusal


def test_a_draw_goes_on_to_the_first_playable_card_and_keeps_the_turn():
    game, (drew,) = after(position("4D | KC", "5S", stock="3H 6C 5D 9S"), "draw")
    assert (drew.cards, game.round.stock, game.round.turn) == (("3H", "6C", "5D"), ("9S",), 0)
    assert offered(game) == ["5D", "draw"]


def test_a_playable_card_in_hand_neither_forbids_nor_stops_a_draw():
    game, _ = after(position("4S | KC", "5S", stock="3H 9S 6C 7S 2H"), "draw", "draw")
    assert hand(game, 0) == "4S 3H 9S 6C 7S"
    assert offered(game) == ["4S", "9S", "7S", "draw"]


def test_a_draw_stops_when_the_stock_runs_out():
    game, _ = after(position("4D | KC", "5S", stock="3H 6C"), "draw")
    assert (hand(game, 0), game.round.turn, offered(game)) == ("4D 3H 6C", 0, ["pass"])


@pytest.mark.parametrize(
    ("eights", "count"),
    [(Eights.ONLY_IF_MATCHING, 2), (Eights.SUIT_IF_MATCHING, 1), (Eights.ANYTIME, 1)],
)
def test_an_eight_stops_a_draw_only_if_it_may_be_played(eights, count):
    _, (drew,) = after(position("4D | KC", "5S", stock="8H 9S 3C", eights=eights), "draw")
    assert len(drew.cards) == count


@pytest.mark.parametrize("stock", ["9S 3C", "3C 9S", "9S"])
def test_once_and_pass_takes_one_card_and_ends_the_turn(stock):
    game, _ = after(position("4D | KC", "5S", stock=stock, draw=Draw.ONCE_AND_PASS), "draw")
    assert (hand(game, 0), game.round.turn) == (f"4D {stock[:2]}", 1)


def test_discards_are_never_reshuffled():
    game, _ = after(position("4S 3D | 6S KC", "5S"), "4S", "6S")
    assert refusal(game, "draw") == "stock_empty"


@pytest.mark.parametrize(
    ("draw", "stock", "ends"),
    [
        (Draw.UNTIL_PLAYABLE, "3H", False),
        (Draw.ONCE_AND_PASS, "9S", True),
        (Draw.ONCE_AND_PLAY, "9S", False),
        (Draw.ONCE_AND_PLAY, "3H", True),
    ],
)
def test_whether_a_draw_ends_the_turn(draw, stock, ends):
    game, _ = after(position("4D | KC", "5S", stock=stock, draw=draw), "draw")
    assert ends_turn(move("draw"), 0, game) is ends


def test_a_skip_between_two_players_ends_the_turn():
    game, _ = after(position("QS 4D | KC", "5S"), "QS")
    assert (game.round.turn, ends_turn(move("QS"), 0, game)) == (0, True)
