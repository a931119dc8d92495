from games.engine.cards import DECK, cards, points
from games.engine.events import Dealt
from games.engine.game import legal_moves
from tests.engine.positions import after, position, refusal


def test_what_each_card_is_worth():
    suit = cards("AS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS")
    assert [card.points for card in suit] == [1, 2, 3, 4, 5, 6, 7, 50, 9, 10, 10, 10, 10]
    assert points(DECK) == 508


def test_going_out_scores_the_other_hands_and_not_the_stock():
    start = position("8C AD | 9S | 10H 7C | JD", "5S", stock="8D", turn=1, scores=(5, 10, 0, 0))
    _, (_, ended, _) = after(start, "9S")
    assert (ended.winner, ended.points, ended.blocked) == (1, 51 + 17 + 10, False)
    assert ended.scores == (5, 88, 0, 0)
    assert ended.hands == (("8C", "AD"), (), ("10H", "7C"), ("JD",))


def test_a_point_short_of_the_target_is_another_round():
    game, events = after(position("9S | KC", "5S", scores=(89, 0)), "9S")
    assert (game.scores, game.end_reason, type(events[-1])) == ((99, 0), None, Dealt)


def test_reaching_the_target_ends_the_game():
    game, events = after(position("9S | KC", "5S", scores=(20, 29), target_score=30), "9S")
    assert events[-1] == (0, "target_score")
    assert legal_moves(game, 0) == legal_moves(game, 1) == []
    assert refusal(game, "pass") == "game_not_active"


def test_the_game_ends_after_round_200():
    assert after(position("9S | KC", "5S", number=199), "9S")[0].round.number == 200
    _, events = after(position("9S | KC", "5S", number=200, scores=(0, 40)), "9S")
    assert events[-1] == (1, "round_limit")


def test_a_shared_lead_after_round_200_has_no_winner():
    _, events = after(position("9S | KC", "5S", number=200, scores=(30, 40)), "9S")
    assert events[-1] == (None, "round_limit")


def test_reaching_the_target_in_round_200_is_a_win_by_score():
    _, events = after(position("9S | KC", "5S", number=200, scores=(95, 40)), "9S")
    assert events[-1] == (0, "target_score")
