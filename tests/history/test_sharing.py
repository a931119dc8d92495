from games.records.verify import verify
from tests.ratings.steps import walkover
from tests.support.players import PASSWORD, address, local_client, ok, refused, seat_all


def open_link(link):
    return local_client().get(f"shared/{link['code']}/")


def test_a_link_shows_the_record_and_no_chat_address_or_live_game(player, ben):
    ana = player("ana", email="ana@example.org")
    game = seat_all([ana, ben], visibility="private")
    ok(ana.act(game, "chat", text="Between us"), 201)
    refused(ana.act(game, "share"), 409, "game_not_over")
    ok(ben.act(game, "resign"))
    rematch = ok(ben.act(game, "rematch"), 201)

    link = ok(ana.act(game, "share"), 201)

    assert link["url"].endswith(f"/#/shared/{link['code']}")
    shown = open_link(link)
    assert ok(shown) == ok(ana.ask(game, "record"))
    verify(shown.json())
    secrets = ("Between us", "example.org", game["invite_code"], rematch["id"])
    assert [secret for secret in secrets if secret in shown.text] == []
    refused(open_link({"code": rematch["id"]}), 404, "not_found")


def test_a_game_has_one_link_which_any_player_may_end(ana, ben, cat):
    game = walkover(ana, ben)
    assert ok(ben.ask(game, "share")) == {"code": None, "url": None}
    link = ok(ana.act(game, "share", "key"), 201)
    assert ok(ana.act(game, "share", "key"), 201) == link
    assert ok(ben.act(game, "share")) == ok(ben.ask(game, "share")) == link
    for method in ("GET", "POST", "DELETE"):
        refused(cat.http.request(method, address(game, "share")), 403, "not_seated")
    for _ in range(2):
        ok(ben.http.delete(address(game, "share")), 204)
    refused(ana.act(game, "share", "key"), 404, "not_found")
    assert ok(ana.act(game, "share"), 201) != link
    refused(open_link(link), 404, "not_found")


def test_a_link_is_in_its_makers_export_and_goes_with_their_account(ana, ben):
    game = walkover(ana, ben)
    link = ok(ana.act(game, "share"), 201)
    [exported] = ok(ana.get("me/export/"))["shared_games"]
    assert (exported["game"], exported["url"]) == (game["id"], link["url"])
    ok(ana.http.request("DELETE", "me/", json={"password": PASSWORD}), 204)
    refused(open_link(link), 404, "not_found")


def test_links_are_opened_under_a_limit_by_address(db, settings):
    settings.LIMITS = "shared=1/h"
    refused(open_link({"code": "guess"}), 404, "not_found")
    refused(open_link({"code": "guess"}), 429, "rate_limited")
