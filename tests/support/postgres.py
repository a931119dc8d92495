"""A Postgres cluster of a test's own, which it may stop, crash and freeze."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import psutil
import psycopg
import pytest

from tests.support.needs import missing
from tests.support.server import eventually, free_port

# The suite runs twice, without DATABASE_URL and with it. A slow test needs only one of the runs.
_HAS_URL = bool(os.environ.get("DATABASE_URL"))
postgres_run = pytest.mark.skipif(not _HAS_URL, reason="Runs when DATABASE_URL is set.")
sqlite_run = pytest.mark.skipif(_HAS_URL, reason="Runs when DATABASE_URL is unset.")


@cache
def programs():
    """The folder of `initdb`, `postgres` and `pg_dump`, which Debian keeps off the PATH."""
    folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    if shutil.which("pg_config"):
        asked = subprocess.run(["pg_config", "--bindir"], capture_output=True, text=True)
        folders.insert(0, Path(asked.stdout.strip()))
    for folder in folders:
        if (folder / "initdb").exists():
            return folder
    return missing("Postgres's initdb")


def deadlocks(url):
    """How many the database has had. This ends the servers' connections, so that they report."""
    here = "WHERE datname = current_database()"
    with psycopg.connect(url, autocommit=True) as database:
        others = f"FROM pg_stat_activity {here} AND application_name = 'eights'"
        database.execute(f"SELECT pg_terminate_backend(pid, 5000) {others}")
        return database.execute(f"SELECT deadlocks FROM pg_stat_database {here}").fetchone()[0]


class Cluster:
    def __init__(self, standby_of=None):
        self._primary = standby_of
        self._programs = programs()
        # Not under pytest's folder, which the postgres user could not enter.
        self._folder = Path(tempfile.mkdtemp(prefix="eights-postgres-"))
        self._user = "postgres" if os.geteuid() == 0 else None  # Postgres will not run as root.
        if self._user:
            shutil.chown(self._folder, self._user)
        self.port = free_port()
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        self._process = None

    def __enter__(self):
        flags = ["--no-sync", "--auth=trust", "--username=postgres", "--locale=C", "-E", "UTF8"]
        words = ["initdb", *flags]
        if self._primary:
            words = ["pg_basebackup", "--no-sync", "-R", "-c", "fast", "-d", self._primary.url]
        assert self._run(*words).wait(120) == 0, self._log()
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self._folder)

    def start(self):
        """Without fsync, which guards against the loss of the machine and not of Postgres."""
        if not self._running():
            self._process = self._run("postgres", "-F", "-k", "", "-p", str(self.port))
            eventually(self._answers, 90)

    def stop(self):
        self._end(signal.SIGINT)

    def crash(self):
        """No checkpoint and no goodbye: the next start recovers from the write-ahead log."""
        self._end(signal.SIGQUIT)

    @contextmanager
    def frozen(self):
        """Its sockets stay open and accept data, but nothing answers."""
        self._process.suspend()
        backends = self._process.children()
        try:
            _signal_all(backends, signal.SIGSTOP)
            yield
        finally:
            _signal_all([*backends, self._process], signal.SIGCONT)

    def sql(self, statement):
        with psycopg.connect(self.url, autocommit=True, connect_timeout=30) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else []

    def connections(self, where="true"):
        """The process ids of those that `eights` has open."""
        sql = f"SELECT pid FROM pg_stat_activity WHERE application_name = 'eights' AND {where}"
        return {pid for (pid,) in self.sql(sql)}

    def cut(self, where="true"):
        pids = self.connections(where)
        assert pids, "There is nothing to cut."
        self.sql(f"SELECT pg_terminate_backend(pid, 10000) FROM unnest(ARRAY{list(pids)}) pid")
        return pids

    def _run(self, program, *flags):
        with (self._folder / "log").open("a") as log:
            return psutil.Popen(
                [self._programs / program, "-D", self._folder / "data", *flags],
                user=self._user,
                cwd=self._folder,
                env=os.environ | {"LC_ALL": "C"},
                stdout=log,
                stderr=log,
            )

    def _running(self):
        return self._process is not None and self._process.poll() is None

    def _answers(self):
        assert self._running(), self._log()
        with suppress(psycopg.OperationalError):
            return self.sql("SELECT 1")
        return False

    def _end(self, how):
        if self._running():
            self._process.send_signal(how)
            self._process.wait(60)
            self._process = None

    def _log(self):
        return (self._folder / "log").read_text()


def _signal_all(processes, number):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)
