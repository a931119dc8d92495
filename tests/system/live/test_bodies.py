"""How the router takes bodies off the wire."""

import http.client
import json

from tests.support.players import ok, refused


def start_post(server, player, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=20)
    connection.putrequest("POST", "/api/v1/games")
    for name, value in (headers | {"Authorization": f"Bearer {player.token}"}).items():
        connection.putheader(name.replace("_", "-"), value)
    connection.endheaders()
    return connection


def code(connection):
    return json.load(connection.getresponse())["code"]


def test_a_declared_oversize_body_is_refused_before_any_of_it_is_sent(server):
    assert code(start_post(server, server.player(), Content_Length=10**12)) == "too_large"


def test_an_endless_chunked_body_is_refused_at_the_limit(server):
    connection = start_post(server, server.player(), Transfer_Encoding="chunked")
    for _ in range(65):
        connection.send(b"400\r\n" + b" " * 1024 + b"\r\n")
    assert code(connection) == "too_large"


def test_a_client_that_sends_it_all_still_reads_the_refusal(server):
    refused(server.player().http.post("games/", content=b" " * 5_000_000), 413, "too_large")


def test_a_chunked_body_is_read(server):
    chunks = iter([b'{"play', b'ers": 3}'])
    assert len(ok(server.player().http.post("games/", content=chunks), 201)["seats"]) == 3


def test_a_path_in_any_script_is_refused_and_logged_in_ascii(server):
    refused(server.player().get("users/é🃏%0A%ff/"), 404, "not_found")
    assert "/api/v1/users/%C3%A9%F0%9F%83%8F%0A" in server.log


def test_the_charset_of_a_body_has_no_say_in_the_query(server):
    ana = server.player()
    for charset in ("charset=hex", "charset=utf-16", "charset*=bogus''%41"):
        headers = {"Content-Type": f"application/json; {charset}"}
        ok(ana.http.get("games/?status=waiting", headers=headers))
