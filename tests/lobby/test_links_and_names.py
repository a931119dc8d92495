"""A table's preview, and names as people type them."""

from uuid import uuid4

from tests.support.players import address, local_client, ok, refused


def preview(game, **query):
    return local_client().get(address(game, "preview"), params=query)


def test_a_preview_follows_the_table_and_needs_no_token(ana, ben, cat):
    game = ana.create(players=3, invite=["cat"], max_rounds=2)
    code = {"invite_code": game["invite_code"]}
    seen = ok(preview(game, **code))
    assert [seen[name] for name in ("state", "host", "open_seats", "max_rounds")] == [
        *("open", "ana", 1, 2)
    ]
    ben.join(game, **code)
    cat.join(game)
    assert ok(preview(game, **code))["state"] == "started"
    for player in (ben, cat):
        ok(player.act(game, "resign"))
    assert ok(preview(game, **code))["state"] == "closed"
    assert ok(preview(ana.create()))["state"] == "open"


def test_a_wrong_code_is_like_no_game_and_guesses_are_limited(ana, settings):
    game = ana.create(visibility="private")
    settings.LIMITS = "preview=3/h"
    missing = refused(preview(uuid4(), invite_code=game["invite_code"]), 404, "not_found")
    assert preview(game, invite_code="wrong").json() == preview(game).json() == missing
    refused(preview(game, invite_code=game["invite_code"]), 429, "rate_limited")


def test_a_name_may_have_an_at_sign_before_it(ana, ben, cat):
    assert ana.create(invite=["@Ben"])["seats"][1]["username"] == "ben"
    refused(ana.post("games/", invite=["ben", "@ben"]), 400, "invalid")
    assert ok(ana.get("users/@ben/"))["username"] == "ben"
    ok(ana.get("me/games/", opponent="@ben"))
    ok(ana.post("reports/", username="@cat", reason="Rude"), 201)
    assert ok(ana.post("me/blocks/", username="@cat"), 201)["username"] == "cat"
    ok(ana.http.delete("me/blocks/@cat/"), 204)
    assert ok(ana.get("me/blocks/"))["results"] == []


def test_an_at_sign_gives_no_more_guesses_at_a_password(ana, settings):
    settings.LIMITS = "wrong_password=1/h"
    for name, status in (("ana", 401), ("@ana", 429)):
        reply = local_client().post("auth/login/", json={"username": name, "password": "a guess"})
        assert reply.status_code == status
