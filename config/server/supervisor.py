"""`eights serve`: migrates, starts the web servers and the worker, and restarts any that dies."""

import argparse
import logging
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Sequence
from pkgutil import resolve_name

from config.server import sockets
from config.server.metrics import aggregation

RESTART_SECONDS = 1.0
STOP_SECONDS = 10.0
logger = logging.getLogger("eights.serve")
_aggregator = aggregation.Aggregator()


class Child:
    def __init__(self, role: str, listener: socket.socket | None = None, *words: str) -> None:
        self.role = role
        self._fds = [listener.fileno()] if listener else []
        self._words = [*map(str, self._fds), *words]
        self.start()

    def start(self) -> None:
        # -P: a folder named `config` or `games` in the working directory must not shadow ours.
        command = [sys.executable, "-P", "-m", "config.server.child", self.role]
        metrics, totals = _aggregator.admit()
        with metrics, totals:
            self.process = subprocess.Popen(
                [*command, *self._words],
                env=os.environ | {aggregation.PIPES: f"{metrics.fileno()} {totals.fileno()}"},
                pass_fds=[*self._fds, metrics.fileno(), totals.fileno()],
                stdin=subprocess.PIPE,
            )
        self._started = time.monotonic()

    def revive(self) -> None:
        status = self.process.poll()
        if status is None or time.monotonic() < self._started + RESTART_SECONDS:
            return
        logger.warning("The %s process ended with status %d. Starting another.", self.role, status)
        self.start()


class Supervisor:
    def __init__(self, listeners: list[socket.socket]) -> None:
        self._listeners = listeners
        self._children: list[Child] = []
        self._stopping = False

    def run(self, url: str, *, worker: bool) -> int:
        for signal_ in (signal.SIGTERM, signal.SIGINT):
            signal.signal(signal_, self._ask_to_stop)
        try:
            if status := self._migrate(worker):
                return status
            if not self._stopping:
                self._children += [Child("web", listener) for listener in self._listeners]
                self._children += [Child("worker")] if worker else []
                logger.info(_whereabouts(url))
            while not self._stopping:
                for child in self._children:
                    child.revive()
                time.sleep(0.1)
            return 0
        finally:
            self._stop()

    def _ask_to_stop(self, *_: object) -> None:
        self._stopping = True

    def _migrate(self, worker: bool) -> int:
        """Migrates in a child process, so that this one stays small: it never loads Django."""
        to_come = len(self._listeners) + worker
        self._children = [migration := Child("migrate", None, str(to_come))]
        while (status := migration.process.poll()) is None:
            if self._stopping:
                return 0
            time.sleep(0.02)
        self._children = []
        return status

    def _stop(self) -> None:
        for listener in self._listeners:
            listener.close()
        for child in self._children:
            child.process.terminate()
        give_up = time.monotonic() + STOP_SECONDS
        for child in self._children:
            try:
                child.process.wait(max(0, give_up - time.monotonic()))
            except subprocess.TimeoutExpired:
                child.process.kill()


def main(argv: Sequence[str]) -> int:
    options = _parse(argv)
    sockets.allow_many_connections()
    try:
        listeners = sockets.listen(options.host, options.port, options.workers)
    except (OSError, UnicodeError) as error:
        reason = (getattr(error, "strerror", None) or "Not a host name").partition(" (")[0]
        print(
            f"eights: cannot listen on {options.host}:{options.port}: {reason}. "
            "Choose another --host or --port.",
            file=sys.stderr,
        )
        return 1
    url = _own_url(options.host, listeners[0].getsockname()[1])
    if not os.environ.get("EIGHTS_PUBLIC_URL"):
        os.environ["EIGHTS_PUBLIC_URL"] = url
    # Meant for some other program, it would have ours keep their metrics in that folder.
    os.environ.pop("PROMETHEUS_MULTIPROC_DIR", None)
    _start_the_log()
    return Supervisor(listeners).run(url, worker=not options.no_worker)


def _start_the_log() -> None:
    """Sets up this process's log: bare sentences, or JSON if a program reads them."""
    handler = logging.StreamHandler()
    if os.environ.get("EIGHTS_LOG_FORMAT", "").strip().lower() == "json":
        handler.setFormatter(resolve_name("config.logs:JsonLines")())
    logging.basicConfig(handlers=[handler], level=logging.INFO, format="%(message)s")


def _whereabouts(own_url: str) -> str:
    url = os.environ["EIGHTS_PUBLIC_URL"].strip().rstrip("/")
    behind = "" if url == own_url else f" It listens on {own_url}."
    return f"Crazy Eights is at {url}/ (API manual: {url}/api/docs/).{behind} Ctrl-C stops it."


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="eights serve", description="Migrate, then run the API and the background worker."
    )
    parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    parser.add_argument("--port", type=int, help="default: $PORT, or else 8000")
    parser.add_argument(
        "--workers",
        type=int,
        # SQLite has one writer at a time, and no way to wake another process.
        default=min(os.cpu_count() or 1, 4) if os.environ.get("DATABASE_URL", "").strip() else 1,
        metavar="N",
        help="web processes (default: one a core, up to 4; with SQLite, 1)",
    )
    parser.add_argument("--no-worker", action="store_true", help="leave out the background worker")
    options = parser.parse_args(argv)
    if options.port is None:
        options.port = _port_from_environment()
    if not 0 <= options.port <= 65535:
        parser.error("--port must be from 0 to 65535")
    if options.workers < 1:
        parser.error("--workers must be at least 1")
    return options


def _port_from_environment() -> int:
    value = os.environ.get("PORT", "").strip() or "8000"
    if not (value.isdecimal() and int(value) <= 65535):
        sys.exit(f"eights: PORT is {value!r}. Set it to a number from 0 to 65535.")
    return int(value)


def _own_url(host: str, port: int) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
