"""`kill -9`, while people play."""

import socket

from tests.support.postgres import sqlite_run
from tests.support.server import alive, eventually
from tests.system.faults.crowd import Crowd


def test_no_acknowledged_move_is_lost_with_a_server_or_a_worker(new_site):
    site = new_site()
    server = site.serve("--workers", "1", "--no-worker")
    worker = site.worker()
    crowd = Crowd(server)
    for _ in range(2):
        crowd.plays_on()
        server.kill()
        server = site.serve("--workers", "1", "--no-worker", port=server.port)
        crowd.plays_on()
        worker.kill()
        worker = site.worker()
    crowd.finishes_with_nothing_lost()
    assert any(follower.connections > 1 for follower in crowd.followers)


@sqlite_run
def test_the_supervisor_replaces_a_dead_worker_and_a_dead_web_process(new_site):
    server = new_site().serve()
    crowd = Crowd(server, pairs=2)
    for role in ("worker", "web"):
        crowd.plays_on()
        (victim,) = server.children(role)
        victim.kill()
        eventually(lambda role=role: f"The {role} process ended with status -9" in server.log)
    crowd.finishes_with_nothing_lost()
    assert (len(server.children("web")), len(server.children("worker"))) == (1, 1)


@sqlite_run
def test_a_killed_supervisor_leaves_no_orphan_and_frees_its_port(new_site, tmp_path):
    server = new_site().serve("--workers", "2", TMPDIR=str(tmp_path))
    ana, children = server.player(), server.children()
    assert len(children) == 3
    try:
        with ana.stream("me/stream/") as events:
            server.process.kill()
            assert list(events) == []
        eventually(lambda: not any(map(alive, children)))
    finally:
        for child in filter(alive, children):
            child.kill()
    socket.create_server(("127.0.0.1", server.port)).close()
