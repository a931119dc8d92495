"""The operator's page, followed: its settings, its nginx and its systemd unit."""

import json
import re
import shlex
import shutil
import ssl
import subprocess

import httpx
import pytest
import trustme

from tests.support.needs import missing
from tests.support.players import PASSWORD, Player, ok, play_out, seat_all
from tests.support.postgres import postgres_run, sqlite_run
from tests.support.server import EIGHTS, Server, eventually, free_port
from tests.system.faults.crowd import Follower
from tests.system.operations.fronts import nginx
from tests.system.operations.manual import block
from tests.system.operations.test_settings import production

UNIT = block("Under systemd", "ini")


@postgres_run
def test_a_game_a_stream_and_the_admin_through_nginx_with_tls(new_site):
    """With no data folder, the port from PORT, the log in JSON, and the unit's own command."""
    outer, inner, authority = free_port(), free_port(), trustme.CA()
    url, site = f"https://localhost:{outer}", new_site()
    site.env |= production() | {
        "DATABASE_URL": site.database_url,
        "EIGHTS_PUBLIC_URL": url,
        "EIGHTS_DATA_DIR": "/dev/null/data",
        "EIGHTS_SECRET_KEY": "a key for this test alone",
        "EIGHTS_LOG_FORMAT": "json",
        "PORT": str(inner),
    }
    site.manage(
        "createsuperuser", "--noinput", "--username=boss", DJANGO_SUPERUSER_PASSWORD=PASSWORD
    )
    server = Server(site, shlex.split(re.search("ExecStart=(.*)", UNIT)[1])[1:], {})
    server.url = f"http://127.0.0.1:{inner}"
    eventually(server.answers, 90)
    authority.configure_trust(trusting := ssl.create_default_context())

    def client(path):
        return httpx.Client(base_url=url + path, verify=trusting, timeout=60)

    with nginx(outer, inner, authority.issue_cert("localhost")):
        ana, ben = (Player.register(client("/api/v1/"), name) for name in ("ana", "ben"))
        game = seat_all([ana, ben], rules={"target_score": 1})
        follower = Follower(ana, game)
        eventually(lambda: follower.entries)  # While the game goes on, so nothing was buffered.
        play_out([ana, ben], game)
        follower.done.result(60)
        assert (len(follower.entries), follower.connections) == (len(ana.log(game)), 1)

        browser = client("")
        csrf = browser.get("/admin/login/").cookies["csrftoken"]
        form = {"username": "boss", "password": PASSWORD, "csrfmiddlewaretoken": csrf}
        browser.post("/admin/login/", data=form, headers={"Origin": url})
        assert browser.get("/admin/").status_code == 200
        id_ = ana.get("me/").headers["X-Request-ID"]

    plain = httpx.get(f"{server.url}/admin/?a=b", timeout=60)
    assert plain.headers["Location"] == f"{url}/admin/?a=b"
    ok(httpx.get(f"{server.url}/healthz", timeout=60))
    assert server.stop() == 0
    lines = [json.loads(line) for line in server.log.splitlines()]
    assert all({"time", "level", "logger", "message"} <= line.keys() for line in lines)
    assert any(url in line["message"] for line in lines if line["logger"] == "eights.serve")
    [line] = [line for line in lines if line.get("id") == id_]
    assert (line["method"], line["path"], line["status"]) == ("GET", "/api/v1/me/", 200)


@sqlite_run
@pytest.mark.process
def test_systemd_accepts_the_unit(tmp_path):
    program = shutil.which("systemd-analyze") or missing("systemd-analyze")
    (unit := tmp_path / "eights.service").write_text(UNIT.replace("/opt/eights/bin/eights", EIGHTS))
    done = subprocess.run([program, "verify", unit], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "eights.service" not in done.stderr  # An unknown key is only a remark.
