import pytest

from games.records.verify import verify
from tests.support.clock import work
from tests.support.players import ok, refused, seat_all, sensible


@pytest.mark.parametrize(
    ("moves", "leaver"),
    [
        pytest.param([], 1, id="on turn"),
        pytest.param([], 3, id="off turn"),
        pytest.param(["draw"], 1, id="between two draws"),
        pytest.param(["9S", "2S"], 3, id="as the victim of a Two"),
        pytest.param(["9S", "2S"], 2, id="after playing a Two"),
        pytest.param(["9S", "2S", "QS"], 0, id="skipped by a Queen"),
        pytest.param(["9S", "2S", "QS"], 3, id="after playing a Queen"),
    ],
)
def test_the_game_goes_on_to_a_proper_end(sample, ana, ben, cat, dan, moves, leaver):
    players, view = [ana, ben, cat, dan], sample
    for text in moves:
        move = ("draw",) if text == "draw" else ("play", text)
        view = players[view["round"]["turn"]].move(view, *move)["game"]
    view = ok(players[leaver].act(view, "resign"))
    resigned_at = view["version"]
    assert (view["seats"][leaver]["bot"], view["you"]["legal_moves"]) == (None, [])
    refused(players[leaver].act(view, "resign"), 403, "forfeited")
    while view["status"] == "active":
        if not work():
            player = players[view["round"]["turn"]]
            player.move(view, **sensible(player.view(view)))
        view = ana.view(view)
    assert view["seats"][leaver]["rank"] == 4
    later = [entry for entry in ana.log(view)[resigned_at:] if entry.get("seat") == leaver]
    assert {entry["by"] for entry in later} == {"bot"}
    verify(ok(ana.ask(view, "record")))


def test_the_last_seat_left_wins_and_the_first_to_go_is_last(ana, ben, cat):
    game = seat_all([ana, ben, cat])
    ok(cat.act(game, "resign"))
    view = ok(ana.act(game, "resign"))
    assert (view["status"], view["winner"], view["end_reason"]) == ("finished", 1, "forfeit")
    assert [seat["rank"] for seat in view["seats"]] == [2, 1, 3]
    refused(ben.act(game, "resign"), 409, "game_not_active")


def test_bots_do_not_play_on_once_every_person_has_gone(ana):
    view = ok(ana.act(ana.create(bots=["easy"] * 3), "resign"))
    assert (view["status"], view["winner"]) == ("finished", None)
    assert [seat["rank"] for seat in view["seats"]] == [4, 1, 1, 1]
    assert work() == 0
