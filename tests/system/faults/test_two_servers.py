"""Two servers, each with its worker, on one Postgres."""

from datetime import datetime, timedelta
from itertools import pairwise

from tests.support.players import seat_all
from tests.support.postgres import postgres_run
from tests.support.server import eventually
from tests.system.faults.crowd import Crowd, Follower, in_background
from tests.system.operations.scraping import TOKEN, metric

pytestmark = postgres_run


def test_each_move_is_made_once_whichever_server_or_worker_makes_it(new_site):
    site = new_site(empty=True, EIGHTS_METRICS_TOKEN=TOKEN)
    # Started together, so that both find the database empty and want to migrate it.
    starting = [in_background(site.serve, "--workers", "1") for _ in range(2)]
    servers = [server.result() for server in starting]
    ana, ben = (server.player() for server in servers)
    idle = seat_all([ana, ben], turn_seconds=2, rules={"skip": False})
    watching = Follower(ben, idle)
    crowd = Crowd(*servers)
    watching.done.result(120)
    crowd.finishes_with_nothing_lost()

    log = ana.log(idle)
    assert log[-1]["end_reason"] == "forfeit"
    # The entries of one commit share a time. A clock that fired twice would not have run again.
    times = sorted({e["at"] for e in log if e["type"] == "deal" or "by" in e}, key=_time)
    assert len(times) == 1 + 5
    assert all(_time(b) - _time(a) >= timedelta(seconds=2) for a, b in pairwise(times))

    for pair in crowd.pairs:
        log += [entry for game in pair.followers for entry in pair.players[0].log(game)]
    for by in ("player", "bot", "timeout"):
        logged = sum(entry.get("by") == by for entry in log)
        eventually(lambda by=by, logged=logged: sum(_made(servers, by)) == logged)
    assert all(_made(servers, "player"))
    assert all(_made(servers, "bot"))


def _made(servers, by):
    return [metric(server, "eights_moves_total", by=by) for server in servers]


def _time(text):
    return datetime.fromisoformat(text)
