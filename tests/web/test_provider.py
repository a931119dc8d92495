"""A closed server in a browser: npm's oidc-provider on loopback, and an invitation."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.provider.stand_in import CLIENT_ID, CLIENT_SECRET
from tests.support.needs import missing
from tests.support.players import PASSWORD, Player, ok
from tests.support.postgres import sqlite_run
from tests.support.server import Site, free_port
from tests.web.visitor import PHONE

pytestmark = sqlite_run
ROOT = Path(__file__).parents[2]
INVITE = """
from accounts.auth import invitations
from accounts.models import User
root = User.objects.create_superuser("root")
print(invitations.issue(root, "A friend"), invitations.issue(root, "Another"))
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its `issuer` is the provider's address, and its `invitations` are two pages."""
    if not (shutil.which("node") and (ROOT / ".ci/node_modules/oidc-provider").exists()):
        missing("npm's oidc-provider")
    port = free_port()
    issuer = f"http://127.0.0.1:{port}"
    settings = {"ISSUER": issuer, "CLIENT_ID": CLIENT_ID, "CLIENT_SECRET": CLIENT_SECRET}
    settings |= {"NAME": "Example <Ltd>", "DOMAINS": "example.org"}
    env = {f"EIGHTS_OIDC_{name}": value for name, value in settings.items()}
    with Site(tmp_path_factory.mktemp("site"), EIGHTS_REGISTRATION="closed", **env) as site:
        server = site.serve("--no-worker", "--workers", "1")
        server.issuer = issuer
        server.invitations = re.findall(r"invited/\w+", site.manage("shell", "-c", INVITE).stdout)
        callback = f"{server.url}/api/v1/auth/provider/callback/"
        script = ROOT / "tests/provider/real_provider.mjs"
        command = ["node", script, str(port), callback, CLIENT_ID, CLIENT_SECRET]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as provider:
            try:
                assert "Listening\n" in provider.stdout
                yield server
            finally:
                provider.kill()


def sign_in_there(visitor, name):
    visitor.page.locator("[name=login]").fill(name)
    visitor.page.locator("[name=password]").fill("any")
    visitor.button("Sign-in").click()
    visitor.button("Continue").click()


def test_a_link_to_a_table_survives_signing_in(server, visit):
    account = {"username": "host", "password": PASSWORD, "code": server.invitations[0]}
    token = ok(server.client().post("accounts/", json=account), 201)["token"]
    host = Player(server.client(token), "host", token)
    game = host.create(players=3, visibility="private")
    ana = visit(screen=PHONE, fresh=True).go(
        f"games/{game['id']}?invite_code={game['invite_code']}"
    )
    ana.check_access()
    ana.link("Sign in with Example <Ltd>").click()
    ana.link("[ Cancel ]").click()
    ana.sees("The sign-in was cancelled")
    ana.check_access()
    ana.link("Go back").click()
    ana.link("Sign in with Example <Ltd>").click()
    sign_in_there(ana, "Ana")
    ana.sees("Ana Sá")
    ana.button("Log in").click()
    ana.button("Take a seat").click()
    expect(ana.button("Leave the table")).to_be_visible()
    assert ok(host.get(f"games/{game['id']}/"))["seats"][1]["username"] == "Ana-Sa"
    ana.go("settings").sees("To unlink it, set a password first.")


def test_someone_who_is_invited_signs_up_and_then_links_the_provider(server, visit):
    zoe = visit(fresh=True).go()
    expect(zoe.button("Create account")).to_have_count(0)
    zoe.go(server.invitations[1]).sees("You are invited to make an account")
    zoe.sign_up("zoe")
    zoe.link("Settings").click()
    zoe.field("Password, to link").fill(PASSWORD)
    zoe.check_access()
    zoe.button("Link").click()
    sign_in_there(zoe, "zlima")
    zoe.sees("Your account is linked")
    zoe.link("Go to Settings").click()
    zoe.button("Log out").click()
    zoe.go(server.invitations[1]).sees("This invitation no longer works")
    zoe.excuse(403, "invitation/check")
    zoe.go().link("Sign in with Example <Ltd>").click()
    zoe.button("Log in").click()
    zoe.link("Settings").click()
    zoe.sees("Logged in as zoe")
    zoe.field("Password, to unlink").fill(PASSWORD)
    zoe.button("Unlink").click()
    expect(zoe.button("Link")).to_be_visible()
