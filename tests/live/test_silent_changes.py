"""What changes with no log entry still reaches open streams."""

from tests.support.players import PASSWORD, address, ok, seat_all


def test_a_deletion_tells_players_and_onlookers_to_read_the_names_again(server):
    ana, ben, cat, eve = (server.player() for _ in range(4))
    game = seat_all([ana, ben, cat])
    ok(cat.act(game, "resign"))
    path = address(game, "stream") + f"?after={ana.view(game)['version']}"
    with server.visit(ana).stream(path) as playing, eve.stream(path) as watching:
        ok(cat.http.request("DELETE", "me/", json={"password": PASSWORD}), 204)
        assert [next(playing)["event"] for _ in range(2)] == ["chat_edited", "game_changed"]
        assert next(watching)["event"] == "game_changed"
    assert [seat["username"] for seat in eve.view(game)["seats"]] == [ana.name, ben.name, None]


def test_resuming_a_finished_stream_at_its_end_tells_a_standard_client_to_stop(server):
    ana, ben = server.player(), server.player()
    game = ok(ben.act(seat_all([ana, ben]), "resign"))
    path, end = address(game, "stream"), game["version"]
    assert ana.http.get(path, headers={"Last-Event-ID": str(end)}).status_code == 204
    standard = {"Accept": "text/event-stream"}
    assert ana.http.get(f"{path}?after={end}", headers=standard).status_code == 204
    assert ana.http.get(f"{path}?after={end}").status_code == 200
    with ana.stream(path, **{"Last-Event-ID": str(end - 1)}) as events:
        assert [event["data"]["type"] for event in events] == ["game_end"]
