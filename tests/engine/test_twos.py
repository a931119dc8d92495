from tests.engine.positions import after, hand, offered, position


def test_the_next_player_takes_two_and_then_has_a_normal_turn():
    game, (played,) = after(position("2S 4D | KC | 9D", "5S", stock="3H 6S 7C"), "2S")
    assert played.penalty == (1, ("3H", "6S"))
    assert (hand(game, 1), game.round.stock, game.round.turn) == ("KC 3H 6S", ("7C",), 1)
    assert offered(game) == ["6S", "draw"]


def test_the_victim_follows_the_direction_of_play():
    game, _ = after(position("2S 4D | KC | 9D", "5S", stock="3H 6S", direction=-1), "2S")
    assert (hand(game, 2), game.round.turn) == ("9D 3H 6S", 2)


def test_twos_do_not_stack():
    game, _ = after(position("2S 4D | 2C | 9D", "5S", stock="3H 4H 5H 6H 7H"), "2S", "2C")
    assert (hand(game, 1), hand(game, 2)) == ("3H 4H", "9D 5H 6H")


def test_the_victim_takes_what_there_is():
    _, (played,) = after(position("2S 4D | KC", "5S", stock="3H"), "2S")
    assert played.penalty == (1, ("3H",))
    game, (played,) = after(position("2S 4D | KC", "5S"), "2S")
    assert (played.penalty, hand(game, 1), game.round.turn) == (None, "KC", 1)


def test_a_last_two_is_drawn_for_and_scored():
    game, _ = after(position("2S | KC | 9D", "5S", stock="8H 3H 4H"), "2S")
    assert game.scores == (10 + 50 + 3 + 9, 0, 0)


def test_a_two_that_is_switched_off_is_ordinary():
    game, (played,) = after(position("2S 4D | KC", "5S", stock="3H 6S", draw_two=False), "2S")
    assert (played.penalty, hand(game, 1), game.round.turn) == (None, "KC", 1)
