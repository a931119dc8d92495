"""Deleting games while a real server plays."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

from tests.support.players import address, ok, refused, seat_all


def test_games_end_and_are_counted_while_others_are_deleted(new_site):
    server = new_site().serve()
    ana, ben = server.player(), server.player()

    def walkover():
        return ok(ben.act(seat_all([ana, ben], rated=True), "resign"))

    def keep_playing():
        played = 0
        while not done.wait(0.05):
            # An open report keeps the game from going between its end and its reply.
            game = seat_all([ana, ben], rated=True)
            ok(ana.post("reports/", reason="Slow", game=game["id"]), 201)
            ok(ben.act(game, "resign"))
            played += 1
        return played

    old, done = [walkover() for _ in range(30)], Event()
    reader = server.visit(ana)
    with ThreadPoolExecutor(1) as pool, reader.stream(address(old[0], "stream")) as events:
        playing = pool.submit(keep_playing)
        try:
            said = server.site.manage("delete_games", "--before", "2999-01-01", "--yes").stdout
        finally:
            done.set()
        list(events)
    assert said.startswith("Deleted 30 games")
    refused(ana.ask(old[0]), 404, "not_found")
    assert ok(ana.get(f"users/{ana.name}/"))["stats"]["wins"] == 30 + playing.result()
    server.site.manage("verify_games")
    assert "Traceback" not in server.log
