"""Two real servers on one Postgres database. The second's machine is five minutes fast."""

import secrets
from pathlib import Path

import httpx
import psycopg
import pytest

from accounts.digests import digest
from tests.benchmarks.postgres import copy_rows
from tests.support.players import PASSWORD, Player
from tests.support.server import Site
from tests.system.operations.scraping import TOKEN

FAST_MACHINE = str(Path(__file__).with_name("fast_machine"))


class Pair:
    def __init__(self, site):
        self.site = site
        self.right = site.serve("--workers", "1")
        self.fast = site.serve("--workers", "1", PYTHONPATH=FAST_MACHINE)
        self.servers = [self.right, self.fast]
        self.database = psycopg.connect(site.database_url, autocommit=True)
        self.sql = self.database.execute
        self.right.player("founder")

    def player(self, server=None, **columns):
        """A copy of the founder, since hashing a password for each account would take long."""
        name, token = f"p{secrets.token_hex(5)}", secrets.token_hex(24)
        source = "FROM accounts_user t WHERE t.username = 'founder'"
        copy_rows(self.database, "accounts_user", source, username=f"'{name}'", **columns)
        [(user_id,)] = self.sql("SELECT id FROM accounts_user WHERE username = %s", [name])
        self.sql(
            "INSERT INTO accounts_token"
            " (user_id, name, digest, created_at, last_used_at, expires_at)"
            " VALUES (%s, '', %s, now(), now(), now() + '1 day')",
            [user_id, digest(token)],
        )
        made = Player((server or self.right).client(token), name, token)
        made.id = user_id
        return made

    def administrator(self, server):
        """Gives a function that sends one of the admin's forms."""
        name = self.player(is_staff="true", is_superuser="true").name
        http = httpx.Client(base_url=f"{server.url}/admin/", timeout=60, verify=False)
        http.get("login/")

        def send(path, **fields):
            form = {"reason": "Because", "csrfmiddlewaretoken": http.cookies["csrftoken"]}
            return http.post(path, data=form | fields)

        assert send("login/", username=name, password=PASSWORD).status_code == 302
        send.http = http
        return send


@pytest.fixture(scope="package")
def pair(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("pair"), EIGHTS_METRICS_TOKEN=TOKEN) as site:
        yield Pair(site)
