"""The real `eights play`, under a pseudo-terminal."""

import json
import os
import re
import signal
import time
from contextlib import suppress

import pexpect

from tests.support.server import EIGHTS

ESCAPES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\r")


class Console:
    def __init__(self, folder, words, size=(40, 100), encoding="utf-8", **env):
        self.raw, self._read_to = "", 0
        self._lines, self._line = "", ""  # Whole lines without their escapes, and the rest.
        usual = {name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ}
        usual |= {"TERM": "xterm", "XDG_CONFIG_HOME": str(folder), "PYTHONIOENCODING": encoding}
        self.child = pexpect.spawn(
            EIGHTS,
            ["play", *words],
            env=usual | env,
            dimensions=size,
            encoding=encoding,
            # A suite started in the background has SIGINT ignored, and would pass that on.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.child.delaybeforesend = None

    @property
    def text(self):
        return self._lines + ESCAPES.sub("", self._line)

    def sees(self, wanted, seconds=40):
        """Waits for this text or pattern, after whatever was last waited for."""
        pattern = re.compile(re.escape(wanted)) if isinstance(wanted, str) else wanted
        give_up = time.monotonic() + seconds
        while not (found := pattern.search(self.text, self._read_to)):
            assert time.monotonic() < give_up, f"No {wanted!r} in:\n{self.text[-3000:]}"
            assert self.read(), f"It ended with no {wanted!r} in:\n{self.text[-3000:]}"
        self._read_to = found.end()

    def read(self):
        try:
            with suppress(pexpect.TIMEOUT):
                chunk = self.child.read_nonblocking(65536, 0.05)
                self.raw += chunk
                lines, newline, self._line = (self._line + chunk).rpartition("\n")
                self._lines += ESCAPES.sub("", lines + newline)
        except pexpect.EOF:
            return False
        return True

    def types(self, line, then=None):
        self.child.sendline(line)
        if then:
            self.sees(then)

    def status(self):
        """Waits for the end."""
        while self.read():
            pass
        self.child.close()
        assert "Traceback" not in self.text
        return self.child.exitstatus


def saved_file(folder):
    return folder / "eights" / "play.json"


def save_login(folder, url, token):
    saved_file(folder).parent.mkdir(exist_ok=True)
    saved_file(folder).write_text(json.dumps({"last_url": url, "tokens": {url: token}}))
