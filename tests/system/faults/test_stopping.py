import json

from tests.support.players import address, ok, seat_all, sensible
from tests.support.postgres import postgres_run
from tests.support.server import alive, eventually
from tests.system.faults import wire
from tests.system.faults.crowd import in_background
from tests.system.operations.scraping import TOKEN, metric

pytestmark = postgres_run


def test_sigterm_ends_streams_and_finishes_the_move_in_flight(new_site):
    site = new_site(EIGHTS_METRICS_TOKEN=TOKEN)
    server = site.serve("--workers=1")
    ana, ben = server.player(), server.player()
    game = seat_all([ana, ben])
    body = json.dumps(sensible(ben.view(game))).encode()
    path = f"/api/v1/{address(game, 'moves')}"
    children = server.children()

    with (
        wire.connect(server) as silent,
        wire.connect(server) as moving,
        ana.stream("me/stream/") as inbox,
    ):
        moving.sendall(wire.head("POST", path, ben.token, len(body), "Expect: 100-continue\r\n"))
        assert b"100 Continue" in moving.recv(100)
        poll = in_background(lambda: ana.ask(game, "log", after=game["version"], wait=60))
        eventually(lambda: metric(server, "eights_held_requests") == 2)

        server.process.terminate()
        assert [event["data"]["id"] for event in inbox] == [game["id"]]
        assert ok(poll.result(30))["entries"] == []
        assert silent.recv(1) == b""
        moving.sendall(body)
        moved = ok(wire.reply_on(moving), 201)

    assert server.process.wait(30) == 0
    assert not any(map(alive, children))
    # Nothing had to be cut short at the end of the time allowed.
    assert "ERROR" not in server.log
    assert site.serve("--workers=1", "--no-worker").visit(ben).view(game) == moved["game"]


def test_a_lone_worker_waits_for_the_first_migration_and_stops_cleanly(new_site):
    site = new_site()
    worker = site.start("worker")
    eventually(lambda: "yet to migrate" in worker.log, 90)
    site.manage("migrate")
    eventually(lambda: "worker is running" in worker.log)
    assert worker.stop() == 0
    assert "Traceback" not in worker.log
