"""An outage that is longer than a turn's clock costs nobody their turn."""

import time
from datetime import UTC, datetime, timedelta

from tests.support.players import ok, seat_all
from tests.support.postgres import postgres_run, sqlite_run
from tests.system.faults.crowd import insist

CLOCK = 4


def outlasts_the_clock(server, fail, recover):
    ana, ben = server.player(), server.player()
    slow = seat_all([ana, ben])
    quick = seat_all([ana, ben], turn_seconds=CLOCK)
    fail()
    began = datetime.now(UTC)
    time.sleep(CLOCK + 1)
    outage = datetime.now(UTC) - began
    recover()

    # The clock does go on afterwards, with the time that was left on it.
    entries = []
    while not entries:
        entries = ok(insist(ana.ask, quick, "log", after=quick["version"], wait=30))["entries"]
    assert entries[0]["by"] == "timeout"
    late = _time(entries[0]["at"]) - _time(quick["round"]["deadline"])
    assert late >= outage > timedelta(seconds=CLOCK)
    assert ana.view(slow) == slow


def _time(text):
    return datetime.fromisoformat(text)


@postgres_run
def test_while_postgres_is_down(new_site, cluster):
    server = new_site(postgres=cluster.url).serve("--workers", "2")
    outlasts_the_clock(server, cluster.stop, cluster.start)


@sqlite_run
def test_while_the_server_is_down_and_a_worker_is_not(new_site):
    site = new_site()
    server = site.serve("--no-worker")
    site.worker()
    outlasts_the_clock(server, server.kill, lambda: site.serve(port=server.port))
