import pytest

from games.engine.events import ForfeitReason
from games.engine.game import forfeit, ranks
from games.engine.moves import IllegalMove
from tests.engine.positions import after, position

TABLE = "9S | KC | 4D | 7H"


def without(game, *seats):
    for seat in seats:
        game, events = forfeit(game, seat, ForfeitReason.RESIGNED)
    return game, events


def test_a_forfeited_seat_keeps_its_cards_and_its_turn():
    start = position(TABLE, "5S")
    game, events = without(start, 0)
    assert (game.round, game.end_reason, events) == (start.round, None, ((1, 0, "resigned"),))


def test_the_last_seat_left_wins_whatever_its_score():
    game, events = without(position(TABLE, "5S", scores=(90, 0, 50, 70)), 3, 0, 2)
    assert (events[-1], ranks(game)) == ((1, "forfeit"), (3, 1, 2, 4))


def test_bots_do_not_play_on_alone():
    start = position(TABLE, "5S", scores=(90, 0, 50, 20))._replace(people=frozenset({0, 1}))
    assert without(start, 1)[0].end_reason is None
    game, events = without(start, 1, 0)
    assert (events[-1], ranks(game)) == ((2, "forfeit"), (3, 4, 1, 2))


def test_bots_left_level_have_no_winner():
    game, events = without(position(TABLE, "5S")._replace(people=frozenset({0})), 0)
    assert (events[-1], ranks(game)) == ((None, "forfeit"), (4, 1, 1, 1))


def test_a_forfeited_seat_that_reaches_the_target_ends_the_game_and_loses():
    game, _ = without(position(TABLE, "5S", scores=(90, 0, 30, 0)), 0)
    game, events = after(game, "9S")
    assert (events[-1], ranks(game)) == ((2, "target_score"), (4, 2, 1, 2))


def test_equal_scores_share_a_rank():
    assert ranks(position(TABLE, "5S", scores=(40, 10, 40, 0))) == (1, 3, 1, 4)


@pytest.mark.parametrize(("seats", "code"), [((1, 1), "forfeited"), (range(4), "game_not_active")])
def test_a_forfeit_that_comes_too_late_is_refused(seats, code):
    with pytest.raises(IllegalMove) as caught:
        without(position(TABLE, "5S"), *seats)
    assert caught.value.code == code
