"""The corners of HTTP that proxies, browsers and monitors rely on."""

import json

import httpx
from django.urls import path
from drf_spectacular.settings import spectacular_settings
from rest_framework.response import Response

from config.api.endpoint import ApiView
from tests.support.players import address, events, local_client, ok, refused, seat_all
from tests.support.server import eventually
from tests.system.faults import wire


def test_options_lists_the_methods_to_anyone(server):
    allowed = server.player().http.put("games/").headers["Allow"]
    response = server.client().options("games/")
    assert (response.status_code, response.headers["Allow"]) == (204, allowed)
    assert "OPTIONS" in allowed


def test_the_schema_is_built_once_and_its_pages_list_only_what_they_take(
    client, clock, monkeypatch
):
    document = client.get("/api/schema/?format=json&version=x").content
    monkeypatch.setattr(spectacular_settings, "DEFAULT_GENERATOR_CLASS", None)
    assert client.get("/api/schema/?format=json").content == document
    assert json.loads(document)["info"]["version"] == "1"
    for page in ("/api/schema/", "/api/docs/"):
        assert client.options(page)["Allow"] == "GET, HEAD"


def test_head_of_a_stream_claims_no_length(server):
    ana = server.player()
    response = ana.http.head("me/stream/")
    assert (response.status_code, response.headers["Content-Type"]) == (200, "text/event-stream")
    assert "Content-Length" not in response.headers
    assert int(ana.http.head("me/").headers["Content-Length"]) == len(ana.get("me/").content)


def test_http_1_0_gets_no_chunks(server):
    ana, ben = server.player(), server.player()
    game = seat_all([ana, ben])

    def ask(route):
        head = wire.head("GET", f"/api/v1/{address(game, route)}", ana.token)
        return wire.connect(server, head.replace(b"HTTP/1.1", b"HTTP/1.0"))

    with ask("") as link:
        assert ok(wire.reply_on(link)) == game
    with ask("stream") as link:
        eventually(lambda: wire.has_answered(link))
        ok(ben.act(game, "resign"))
        response = wire.reply_on(link)
    assert "Transfer-Encoding" not in response.headers
    assert [e["data"]["seq"] for e in events(response.iter_lines()) if "id" in e] == [
        entry["seq"] for entry in ana.log(game)
    ]


def test_a_refusal_by_the_protocol_is_dated_logged_and_readable_in_a_browser(server):
    response = httpx.get(f"{server.url}/api/v1/me/", headers={"X-Filler": "a" * 33_000})
    refused(response, 413, "too_large")
    assert response.headers["Date"].endswith(" GMT")
    assert response.headers["Access-Control-Allow-Origin"] == "*"
    assert "X-Request-ID" in response.headers["Access-Control-Expose-Headers"]
    eventually(lambda: f"id={response.headers['X-Request-ID']} 127.0.0.1 - - 413" in server.log)


class Ordinary(ApiView):
    def get(self, request):
        return Response({"suit": "♠"}, status=202)

    def post(self, request):
        return Response(request.data)


def test_an_ordinary_drf_view_reads_and_sends_json(settings):
    settings.ROOT_URLCONF = (path("api/v1/ordinary/", Ordinary.as_view()),)
    response = local_client().get("ordinary/")
    assert ok(response, 202) == {"suit": "♠"}
    assert response.headers["Content-Type"] == "application/json"
    assert ok(local_client().post("ordinary/", json={"suit": "♥"})) == {"suit": "♥"}
