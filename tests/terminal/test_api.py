import ssl
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import certifi
import pytest
import trustme

from games.terminal import api
from games.terminal.trouble import Unreachable
from tests.support.players import ok, seat_all
from tests.support.postgres import sqlite_run
from tests.support.relay import answer, losing_replies

pytestmark = sqlite_run


@pytest.fixture(autouse=True)
def two_quick_retries(monkeypatch):
    monkeypatch.setattr(api, "PAUSES", (0, 0))


def client(url, player):
    made = api.Api(url)
    made.token = player.token
    return made


def test_a_move_whose_reply_is_lost_is_made_once(server):
    ana, me = server.player(), server.player()
    game = seat_all([ana, me])
    with losing_replies(server, "/moves/", times=2) as (url, posts):
        made = client(url, me).act(
            f"games/{game['id']}/moves/", action="draw", version=game["version"]
        )
    assert (len(posts), len(set(posts))) == (3, 1)
    assert made["entries"] == me.log(game)[game["version"] :]


def test_a_command_typed_again_after_no_answer_keeps_its_key(server):
    me = server.player()
    with losing_replies(server, "/games/", times=3) as (url, _):
        mine = client(url, me)
        with pytest.raises(Unreachable, match="safe to try that again"):
            mine.act("games/", players=2)
        mine.act("games/", players=2)
        assert len(ok(me.get("me/games/"))["results"]) == 1
        mine.act("games/", players=2)
        assert len(ok(me.get("me/games/"))["results"]) == 2


def test_a_list_is_read_past_its_first_page(server):
    me = server.player()
    game = me.create(visibility="private")
    for number in range(101):
        ok(me.act(game, "chat", text=str(number)), 201)
    chat = client(server.url, me).pages(f"games/{game['id']}/chat/")
    assert [said["number"] for said in chat] == list(range(1, 102))


def test_a_clubs_own_authority_is_trusted_through_ssl_cert_file(monkeypatch, tmp_path):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            answer(self, 200, b'{"registration": "open"}')

    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "club.pem")
    with HTTPServer(("127.0.0.1", 0), Handler) as club:
        club.socket = tls.wrap_socket(club.socket, server_side=True)
        threading.Thread(target=club.serve_forever, args=[0.05], daemon=True).start()
        url = f"https://127.0.0.1:{club.server_port}"
        try:
            with pytest.raises(Unreachable, match="SSL_CERT_FILE"):
                api.Api(url).get("server/")
            monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "club.pem"))
            assert api.Api(url).get("server/")["registration"] == "open"
        finally:
            club.shutdown()


def test_a_clubs_own_authority_adds_to_the_public_ones(monkeypatch, tmp_path):
    public = ssl.create_default_context(cafile=certifi.where()).get_ca_certs(True)
    trustme.CA().cert_pem.write_to_path(tmp_path / "club.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "club.pem"))
    assert set(api.tls_context().get_ca_certs(True)) > set(public)
