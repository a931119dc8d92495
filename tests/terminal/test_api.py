import pytest

from games.terminal import api
from games.terminal.trouble import Unreachable
from tests.support.players import ok, seat_all
from tests.support.relay import losing_replies


@pytest.fixture(autouse=True)
def two_quick_retries(monkeypatch):
    monkeypatch.setattr(api, "PAUSES", (0, 0))


def client(url, player):
    made = api.Api(url)
    made.token = player.token
    return made


def test_a_move_whose_reply_is_lost_is_made_once(server):
    ana, me = server.player(), server.player()
    game = seat_all([ana, me])
    with losing_replies(server, "/moves/", times=2) as (url, posts):
        made = client(url, me).act(
            f"games/{game['id']}/moves/", action="draw", version=game["version"]
        )
    assert (len(posts), len(set(posts))) == (3, 1)
    assert made["entries"] == me.log(game)[game["version"] :]


def test_a_command_typed_again_after_no_answer_keeps_its_key(server):
    me = server.player()
    with losing_replies(server, "/games/", times=3) as (url, _):
        mine = client(url, me)
        with pytest.raises(Unreachable, match="safe to try that again"):
            mine.act("games/", players=2)
        mine.act("games/", players=2)
        assert len(ok(me.get("me/games/"))["results"]) == 1
        mine.act("games/", players=2)
        assert len(ok(me.get("me/games/"))["results"]) == 2


def test_a_list_is_read_past_its_first_page(server):
    me = server.player()
    game = me.create(visibility="private")
    for number in range(101):
        ok(me.act(game, "chat", text=str(number)), 201)
    chat = client(server.url, me).pages(f"games/{game['id']}/chat/")
    assert [said["number"] for said in chat] == list(range(1, 102))
