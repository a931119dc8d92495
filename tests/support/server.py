"""Real `eights` processes, on a database of their own."""

import atexit
import fcntl
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psutil
import psycopg

from tests.support.players import Player
from tests.support.tuning import migrated

EIGHTS = str(Path(sys.executable).with_name("eights"))
DATABASE_SETTINGS = {"DATABASE_URL", "EIGHTS_DATA_DIR"}
# One for all, since each new client would load the certificates again.
_PROBE = httpx.Client(timeout=5, verify=False, limits=httpx.Limits(max_keepalive_connections=0))


def free_port():
    """From below the range that the system hands out, or another test's socket could take it."""
    while True:
        port = 10_000 + secrets.randbelow(22_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def eventually(check, seconds=30):
    """The first true value of `check()`. The limit is against a hang, and no claim about speed."""
    give_up = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < give_up, f"Still not so after {seconds} s."
        time.sleep(0.05)
    return value


class Site:
    """One installation: a data folder, a new database, and the processes started on them.

    The database is made on the Postgres server at `postgres`, or is SQLite if that is empty.
    To save time, a server that would find it empty gets a copy of a migrated one, unless `empty`,
    and that one start goes without the step that migrates.
    """

    def __init__(self, folder, postgres=None, command=EIGHTS, *, empty=False, **env):
        self._wants_copy = not (empty or postgres or env.keys() & DATABASE_SETTINGS)
        self._wants_copy &= command == EIGHTS
        self.folder, self.command, self.processes = Path(folder), command, []
        self._postgres = os.environ.get("DATABASE_URL", "") if postgres is None else postgres
        self._name = f"eights_test_{secrets.token_hex(6)}"
        self.database_url = ""
        if self._postgres:
            self._on_postgres(f"CREATE DATABASE {self._name}")
            self.database_url = urlsplit(self._postgres)._replace(path=f"/{self._name}").geturl()
        self.folder.mkdir(parents=True, exist_ok=True)
        self.env = os.environ | {
            "DATABASE_URL": self.database_url,
            "EIGHTS_DATA_DIR": str(self.folder / "data"),
            "EIGHTS_RATE_LIMITS": "off",
            **env,
        }

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self.processes:
            process.kill()
        if self._postgres:
            with suppress(psycopg.OperationalError):  # A private cluster may be gone by now.
                self._on_postgres(f"DROP DATABASE {self._name} WITH (FORCE)")

    def serve(self, *flags, port=None, **env):
        copied = self._wants_copy and not self.processes and self._copy_if_empty()
        if copied:
            env = migrated(self.env | env)
        port = port or free_port()
        server = Server(self, ["serve", "--port", str(port), *flags], env)
        server.port, server.url = port, f"http://127.0.0.1:{port}"
        eventually(server.answers, 90)
        return server

    def start(self, *words, **env):
        return Process(self, words, env)

    def worker(self, **env):
        worker = self.start("worker", **env)
        eventually(lambda: "worker is running" in worker.log, 90)
        return worker

    def manage(self, *words, check=True, **env):
        done = subprocess.run(
            [self.command, "manage", *words],
            env=self.env | env,
            cwd=self.folder,
            capture_output=True,
            text=True,
        )
        assert not (check and done.returncode), done.stdout + done.stderr
        return done

    def _copy_if_empty(self):
        """Puts a migrated copy in an empty database's place. False if it was not empty."""
        if not self._postgres:
            if empty := not (self.folder / "data").exists():
                (self.folder / "data").mkdir(mode=0o700)
                shutil.copy(migrated_sqlite(), self.folder / "data")
            return empty
        with psycopg.connect(self.database_url) as database:
            if database.execute("SELECT to_regclass('django_migrations')").fetchone()[0]:
                return False
        self._on_postgres(f"DROP DATABASE {self._name} WITH (FORCE)")
        self._on_postgres(f"CREATE DATABASE {self._name} TEMPLATE {migrated_postgres()}")
        return True

    def _on_postgres(self, sql):
        url = urlsplit(self._postgres)._replace(path="/postgres").geturl()
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute(sql)


@cache
def migrated_sqlite():
    """The file of a database that has been migrated and nothing else. One serves the whole run."""
    folder = Path(os.environ.get("EIGHTS_TEST_RUN_DIR") or _passing_folder()) / "template"
    folder.mkdir(exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "done").exists():
            Site(folder, postgres="").manage("migrate")
            (folder / "done").touch()
    return folder / "data/eights.sqlite3"


@cache
def migrated_postgres():
    """The name of such a database on Postgres. It lasts as long as this process."""
    site = Site(_passing_folder())
    atexit.register(site.__exit__)
    site.manage("migrate")
    return site._name


def _passing_folder():
    folder = tempfile.mkdtemp(prefix="eights-template-")
    atexit.register(shutil.rmtree, folder)
    return folder


class Process:
    def __init__(self, site, words, env):
        self.site = site
        self._log = site.folder / f"{words[0]}-{secrets.token_hex(4)}.log"
        with self._log.open("w") as log:
            self.process = psutil.Popen(
                [site.command, *words], env=site.env | env, cwd=site.folder, stdout=log, stderr=log
            )
        site.processes.append(self)

    @property
    def log(self):
        return self._log.read_text()

    def children(self, role=""):
        """The supervisor's `web` or `worker` processes, or all."""
        return [child for child in self.process.children() if not role or role in child.cmdline()]

    def stop(self):
        self.process.terminate()
        return self.process.wait(30)

    def kill(self):
        """`kill -9` for it and all that it started."""
        with suppress(psutil.NoSuchProcess):
            self.process.suspend()  # Or a supervisor could replace a child meanwhile.
            doomed = [self.process, *self.process.children()]
            for process in doomed:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            self.process.wait(30)
            eventually(lambda: not any(map(alive, doomed)))


class Server(Process):
    port: int
    url: str

    def answers(self):
        assert self.process.poll() is None, self.log
        with suppress(httpx.TransportError):
            return _PROBE.get(f"{self.url}/healthz").status_code == 200
        return False

    def client(self, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        # No TLS here, and loading the certificates would take longer than most tests.
        return httpx.Client(
            base_url=f"{self.url}/api/v1/", headers=headers, timeout=60, verify=False
        )

    def player(self, name=None):
        """A new account, whose password is `players.PASSWORD`."""
        return Player.register(self.client(), name or f"p{secrets.token_hex(5)}")

    def visit(self, player):
        """The same account, on a connection of its own to this server."""
        return Player(self.client(player.token), player.name, player.token)


def alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1
    return False
