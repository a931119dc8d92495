import pytest

from tests.engine.positions import after, position

TABLE = "QS 4D | KC | 9D | 7H"


@pytest.mark.parametrize(("direction", "skipped"), [(1, 1), (-1, 3)])
def test_the_next_player_misses_a_turn(direction, skipped):
    game, (played,) = after(position(TABLE, "5S", direction=direction), "QS")
    assert (played.skipped, game.round.turn) == (skipped, 2)


def test_between_two_players_a_queen_gives_another_turn():
    game, (played,) = after(position("QS 4D | KC", "5S"), "QS")
    assert (played.skipped, game.round.turn) == (1, 0)


def test_a_queen_that_is_switched_off_is_ordinary():
    game, (played,) = after(position(TABLE, "5S", skip=False), "QS")
    assert (played.skipped, game.round.turn) == (None, 1)


def test_a_last_queen_skips_nobody():
    _, (played, *_) = after(position("QS | KC | 9D", "5S"), "QS")
    assert played.skipped is None
