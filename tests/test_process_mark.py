import multiprocessing
import os
import subprocess

import pexpect
import pytest


@pytest.mark.parametrize(
    "start",
    [
        lambda: subprocess.run(["true"]),
        lambda: os.system("true"),
        lambda: pexpect.spawn("true"),
        lambda: multiprocessing.get_context("spawn").Process().start(),
    ],
    ids=["subprocess", "system", "pexpect", "multiprocessing"],
)
def test_a_test_without_the_mark_cannot_start_a_process(start):
    with pytest.raises(pytest.fail.Exception, match=r"pytest\.mark\.process"):
        start()


@pytest.mark.process
def test_a_test_with_the_mark_can():
    assert subprocess.run(["true"]).returncode == 0


def test_a_fixture_that_starts_processes_gives_the_mark(new_site, request):
    assert request.node.get_closest_marker("process")
