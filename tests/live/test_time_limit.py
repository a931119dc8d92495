from collections import Counter

from games.records.verify import verify
from tests.support.players import ok, seat_all
from tests.support.server import eventually


def test_with_two_workers_a_time_limit_ends_each_game_once(server):
    ana, ben = server.player(), server.player()
    second = server.site.worker()
    try:
        games = [seat_all([ana, ben], time_limit_seconds=2) for _ in range(8)]
        eventually(lambda: not ok(ana.get("me/games/", status="active"))["results"], 60)
    finally:
        second.stop()
    for game in games:
        record = ok(ana.ask(game, "record"))
        verify(record)
        types = Counter(entry["type"] for entry in record["log"])
        assert (types["deal"], types["game_end"]) == (1, 1)
    assert ok(ana.get(f"users/{ana.name}/"))["stats"]["games"] == len(games)
