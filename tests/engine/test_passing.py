from games.engine.events import RoundEnded
from games.engine.rules import Draw
from tests.engine.positions import after, position, refusal


def test_a_pass_needs_an_empty_stock():
    assert refusal(position("4D | KC", "5S", stock="3H"), "pass") == "stock_not_empty"


def test_a_player_who_could_play_may_pass():
    assert after(position("4S | KC", "5S"), "pass")[0].round.turn == 1


def test_when_all_pass_the_fewest_points_win_the_other_hands():
    _, (_, ended, _) = after(position("KC | AD 2D 3D | 9H 7C", "5S"), "pass", "pass", "pass")
    assert (ended.blocked, ended.winner, ended.points, ended.scores) == (True, 1, 26, (0, 26, 0))


def test_nobody_scores_when_the_fewest_is_shared():
    game, (_, ended, _) = after(position("KC | 4D 6D | 9H 7C", "5S"), "pass", "pass", "pass")
    assert (ended.blocked, ended.winner, ended.points) == (True, None, 0)
    assert (game.scores, game.round.number) == ((0, 0, 0), 2)


def test_a_tie_above_the_fewest_does_not_matter():
    game, _ = after(position("KC | QD | 9H", "5S"), "pass", "pass", "pass")
    assert game.scores == (0, 0, 20)


def test_a_play_starts_the_count_again():
    game, _ = after(position("KC | 4D | 9S 7C", "5S"), "pass", "pass", "9S", "pass", "pass")
    assert game.round.number == 1
    assert isinstance(after(game, "pass")[1][1], RoundEnded)


def test_drawing_the_last_card_is_not_a_pass():
    start = position("KC | 4D", "5S", stock="3H", draw=Draw.ONCE_AND_PASS)
    game, _ = after(start, "draw", "pass")
    assert game.round.number == 1
    assert after(game, "pass")[0].scores == (0, 13)
