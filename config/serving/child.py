"""What the supervisor runs: `python -m config.serving.child migrate COUNT | worker | web FD`."""

import os
import signal
import sys
import threading
from pkgutil import resolve_name

from config import loading

ROLES = {
    "migrate": "config.serving.migrate:main",
    "web": "config.serving.web:main",
    "worker": "config.serving.commands:run_worker",
}
# DRF and httpx import these if they can, for features that a server never uses: 6 MB a process.
UNUSED_EXTRAS = ("requests", "pygments", "rich")


def _stop_when_orphaned() -> None:
    """The supervisor holds the other end of standard input, which closes even on `kill -9`."""
    os.read(0, 1)
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    # Ctrl-C reaches every process of the terminal. The supervisor alone acts on it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_stop_when_orphaned, daemon=True).start()
    sys.modules.update(dict.fromkeys(UNUSED_EXTRAS))  # type: ignore[arg-type]
    with loading.for_good():
        from config.serving import commands, figures
    figures.join()
    commands.set_up_django()
    with loading.for_good():
        run = resolve_name(ROLES[sys.argv[1]])
    sys.exit(run(sys.argv[2:]))
