from tests.engine.positions import after, position

TABLE = "AS 4D | KC | 9D | AH 7H"


def test_an_ace_turns_the_play_round_and_another_turns_it_back():
    game, (played,) = after(position(TABLE, "5S"), "AS")
    assert (played.reversed, game.round.direction, game.round.turn) == (True, -1, 3)
    game, _ = after(game, "AH")
    assert (game.round.direction, game.round.turn) == (1, 0)


def test_between_two_players_the_other_is_next():
    game, _ = after(position("AS 4D | KC", "5S"), "AS")
    assert (game.round.direction, game.round.turn) == (-1, 1)


def test_an_ace_that_is_switched_off_is_ordinary():
    game, (played,) = after(position(TABLE, "5S", reverse=False), "AS")
    assert (played.reversed, game.round.direction, game.round.turn) == (False, 1, 1)


def test_a_last_ace_turns_nothing():
    _, (played, *_) = after(position("AS | KC | 9D", "5S"), "AS")
    assert not played.reversed
