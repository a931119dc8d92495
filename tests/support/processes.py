"""Keeps the `process` mark true, so that `make test-quick` can leave out the tests that have it.

A test gets the mark from the fixtures below, or is given it by hand. One that starts a process
without it fails.
"""

import sys
from contextlib import contextmanager
from multiprocessing.process import BaseProcess
from unittest.mock import patch

import pytest

SHARED_FIXTURES = {"_shared_server", "browser"}
OWN_FIXTURES = {"server", "small_server", "first_server", "new_site", "_cluster", "pair", "play"}
_AUDIT_EVENTS = {"subprocess.Popen", "os.fork", "os.forkpty", "os.posix_spawn", "os.system"}
_forbidden = False


def mark(item):
    by_fixture = (SHARED_FIXTURES | OWN_FIXTURES).intersection(item.fixturenames)
    if by_fixture or item.get_closest_marker("packaging"):
        item.add_marker(pytest.mark.process)


@contextmanager
def forbidden(whether=True):
    """Inside, starting a process fails the test."""
    global _forbidden
    before, _forbidden = _forbidden, whether
    try:
        with patch.object(BaseProcess, "start", _start):
            yield
    finally:
        _forbidden = before


def _check():
    if _forbidden:
        pytest.fail(
            "This test starts a process. Give it @pytest.mark.process, or name the fixture that "
            "starts it in tests/support/processes.py."
        )


def _start(process, start=BaseProcess.start):
    """multiprocessing's `spawn` raises no audit event."""
    _check()
    start(process)


def _audit(event, _):
    if event in _AUDIT_EVENTS:
        _check()


sys.addaudithook(_audit)
