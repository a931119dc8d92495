"""What the supervisor runs: `python -m config.server.child migrate COUNT | worker | web FD`."""

import os
import signal
import sys
import threading
from pkgutil import resolve_name

from config import loading

ROLES = {
    "migrate": "config.server.migrate:main",
    "web": "config.server.web:main",
    "worker": "config.server.commands:run_worker",
}


def _stop_when_orphaned() -> None:
    """Stops this process when the supervisor ends, which closes our input even on `kill -9`."""
    os.read(0, 1)
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    # Ctrl-C reaches every process of the terminal. The supervisor alone acts on it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_stop_when_orphaned, daemon=True).start()
    with loading.frozen_imports():
        from config.server import commands
        from config.server.metrics import process
    process.join()
    commands.set_up_django()
    with loading.frozen_imports():
        run = resolve_name(ROLES[sys.argv[1]])
    sys.exit(run(sys.argv[2:]))
