import pytest

from games.records.verify import verify
from tests.support.clock import work
from tests.support.decks import SAMPLE
from tests.support.players import ok, refused, seat_all, sensible

# The moment of leaving matters to that round and the next deal, so one game to 100 is enough.
SHORT = {"max_rounds": 2}


@pytest.mark.parametrize(
    ("moves", "leaver", "limits"),
    [
        pytest.param([], 1, {}, id="on turn"),
        pytest.param([], 3, SHORT, id="off turn"),
        pytest.param(["draw"], 1, SHORT, id="between two draws"),
        pytest.param(["9S", "2S"], 3, SHORT, id="as the victim of a Two"),
        pytest.param(["9S", "2S"], 2, SHORT, id="after playing a Two"),
        pytest.param(["9S", "2S", "QS"], 0, SHORT, id="skipped by a Queen"),
        pytest.param(["9S", "2S", "QS"], 3, SHORT, id="after playing a Queen"),
    ],
)
def test_the_game_goes_on_to_a_proper_end(ana, ben, cat, dan, moves, leaver, limits):
    players = [ana, ben, cat, dan]
    view = seat_all(players, decks=[SAMPLE], **limits)
    for text in moves:
        move = ("draw",) if text == "draw" else ("play", text)
        view = players[view["round"]["turn"]].move(view, *move)["game"]
    view = ok(players[leaver].act(view, "resign"))
    resigned_at = view["version"]
    assert (view["seats"][leaver]["bot"], view["you"]["legal_moves"]) == (None, [])
    refused(players[leaver].act(view, "resign"), 403, "forfeited")
    while view["status"] == "active":
        if work():
            view = ana.view(view)
        else:
            player = players[view["round"]["turn"]]
            view = player.move(view, **sensible(player.view(view)))["game"]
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
