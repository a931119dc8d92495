"""The real searching process."""

import os
import signal
import sys
from multiprocessing.connection import Pipe

import psutil
import pytest

from games.play.search.child import serve
from games.play.search.searcher import Searcher, SearchFailed
from tests.review.steps import SHORT_RULES, short
from tests.support.players import ok
from tests.support.server import alive, eventually

pytestmark = pytest.mark.process
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has this.")


def test_a_job_runs_in_a_nicer_process_that_outlives_its_faults():
    searcher = Searcher(niceness=3, seconds=60)
    child = psutil.Process(searcher.run("os:getpid"))
    assert child.nice() == min(psutil.Process().nice() + 3, 19)
    with pytest.raises(SearchFailed, match="ZeroDivisionError"):
        searcher.run("operator:truediv", 1, 0)
    assert searcher.run("os:getpid") == child.pid != os.getpid()

    del searcher  # Its socket closes, as when a server is killed.
    eventually(lambda: not alive(child))


def test_a_process_that_is_killed_is_replaced_and_a_job_gets_two():
    searcher = Searcher(niceness=0, seconds=60)
    os.kill(first := searcher.run("os:getpid"), signal.SIGKILL)
    assert searcher.run("os:getpid") != first
    with pytest.raises(SearchFailed, match="was lost"):
        searcher.run("os:_exit", 1)


def test_a_job_that_hangs_is_given_up():
    with pytest.raises(SearchFailed, match="no answer"):
        Searcher(niceness=0, seconds=0.01).run("time:sleep", 600)


@on_linux
@pytest.mark.parametrize(("spare_seconds", "idle"), [(120, True), (1e-6, False)])
def test_a_job_takes_only_spare_time_unless_there_is_none(spare_seconds, idle):
    searcher = Searcher(niceness=0, seconds=60, spare_seconds=spare_seconds)
    assert (searcher.run("os:sched_getscheduler", 0) == os.SCHED_IDLE) == idle


def test_a_process_that_cannot_start_is_a_failed_search(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "python"))
    with pytest.raises(SearchFailed, match="did not start"):
        Searcher(niceness=0, seconds=60).run("os:getpid")


def test_the_process_ends_when_it_is_idle():
    ours, theirs = Pipe()
    with ours, theirs:
        ours.send(("operator:add", (1, 2)))
        serve(theirs, idle_seconds=0)
        assert ours.recv() == (3, "")


def has_numpy(process):
    return any("numpy" in each.path for each in process.memory_maps())


@on_linux
def test_a_server_searches_without_loading_numpy(server):
    ana = server.player()
    game = ana.create(players=2, bots=["expert"], decks=[short(), short()], rules=SHORT_RULES)
    # The expert goes out at once, and Ana leads the second round with the same cards.
    eventually(lambda: ana.view(game)["you"]["your_turn"], 120)
    hint = ok(ana.ask(game, "hint"))["move"]
    ana.move(game, **hint)
    ok(ana.act(game, "resign"))
    ok(ana.act(game, "review"), 202)
    eventually(lambda: ok(ana.ask(game, "review"))["status"] == "ready", 120)

    [decision] = ok(ana.ask(game, "review"))["decisions"]
    assert (decision["played"], decision["loss"]) == (hint, 0)
    assert not any(map(has_numpy, [server.process, *server.children()]))
    assert any(has_numpy(child) for web in server.children("web") for child in web.children())
