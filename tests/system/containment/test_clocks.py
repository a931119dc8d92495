"""One server's machine is five minutes fast."""

from datetime import UTC, datetime, timedelta

from tests.support.players import ok, seat_all, sensible
from tests.support.postgres import postgres_run

pytestmark = postgres_run


def test_games_go_by_the_databases_time_and_the_fast_server_says_so(pair):
    players = [pair.player(server) for server in pair.servers]
    began = datetime.now(UTC)
    game = seat_all(players, turn_seconds=120, bots=["easy"], rules={"target_score": 1000})
    view = game
    for _ in range(12):
        while view["round"]["turn"] == 2:
            ok(players[0].ask(game, "log", after=view["version"], wait=30))
            view = players[0].view(game)
        player = players[view["round"]["turn"]]
        view = player.move(game, **sensible(player.view(game)))["game"]
        left = datetime.fromisoformat(view["round"]["deadline"]) - datetime.now(UTC)
        assert timedelta(seconds=60) < left < timedelta(seconds=180)
    log = players[0].log(game)
    assert "timeout" not in {entry.get("by") for entry in log}
    assert max(datetime.fromisoformat(entry["at"]) for entry in log) - began < timedelta(minutes=2)
    assert pair.sql("SELECT at < now() + '1 min' FROM games_heartbeat").fetchone() == (True,)
    assert "clock differs from the database's by +300 s" in pair.fast.log
    assert "clock differs" not in pair.right.log
