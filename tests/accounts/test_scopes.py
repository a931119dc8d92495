"""Scoped tokens and bot accounts. The walk over every route tries each scope on each of them."""

import pytest

from tests.support.players import PASSWORD, Player, local_client, ok, refused


def made_by(player, name="script", **body):
    made = ok(player.post("me/tokens/", name=name, **body), 201)
    return Player(local_client(made["token"]), player.name, made["token"]), made


def test_a_scoped_token_sees_no_address_and_cannot_make_another(player):
    ana = player("ana", email="ana@example.org")
    script, made = made_by(ana, scopes=[" Play", "read", "play"])
    assert made["scopes"] == ["read", "play"]
    assert ok(script.get("me/"))["email"] is None
    assert ok(ana.get("me/"))["email"] == "ana@example.org"
    problem = refused(script.post("me/tokens/", name="heir"), 403, "insufficient_scope")
    assert "Yours has `read`, `play`" in problem["detail"]
    assert script.http.head("me/export/").status_code == 403


@pytest.mark.parametrize("scopes", [[], ["admin"], "play", [None], [["play"]]])
def test_scopes_that_mean_nothing_make_no_token(ana, scopes):
    problem = refused(ana.post("me/tokens/", name="script", scopes=scopes), 400, "invalid")
    assert all(field.startswith("scopes") for field in problem["errors"])
    assert len(ok(ana.get("me/tokens/"))["results"]) == 1


def test_the_list_says_which_token_made_which_even_once_the_maker_is_revoked(ana):
    parent, first = made_by(ana, "parent")
    made_by(parent, "child", scopes=["notify"], password=PASSWORD)
    ok(ana.http.delete(f"me/tokens/{first['id']}/"), 204)
    child, login = ok(ana.get("me/tokens/"))["results"]
    assert (child["scopes"], child["made_by"]) == (
        ["notify"],
        {"id": first["id"], "name": "parent"},
    )
    assert (first["scopes"], first["made_by"]) == (None, {"id": login["id"], "name": None})
    assert login["made_by"] is None


def test_a_bot_account_is_one_from_the_start_and_for_good(ana):
    account = {"username": "robot", "password": PASSWORD, "bot_account": True}
    http = local_client(ok(local_client().post("accounts/", json=account), 201)["token"])
    for field in ("bot_account", "is_bot_account"):
        refused(http.patch("me/", json={field: False}), 400, "invalid")
    assert ok(http.get("me/"))["is_bot_account"] is True
    assert ok(ana.get("me/"))["is_bot_account"] is False
