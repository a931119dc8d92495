import pytest

from tests.support.players import address, ok, refused, seat_all


def names(view):
    return [seat["username"] or seat["bot"] or seat["state"] for seat in view["seats"]]


def test_the_lobby_lists_public_games_newest_first(ana, ben, cat):
    older, _, newer = ana.create(), ana.create(visibility="private"), ben.create()
    running = seat_all([ana, ben])
    waiting = ok(cat.get("games/", status="Waiting"))
    assert waiting == {"results": [cat.view(newer), cat.view(older)], "next": None}
    assert ok(cat.get("games/"))["results"][0]["id"] == running["id"]


def test_joining_takes_the_lowest_open_seat_and_the_last_starts_the_game(ana, ben, cat, dan):
    game = ana.create(players=3)
    assert ben.join(game, entropy="mine") == ben.join(game, entropy="ignored")
    ok(ben.act(game, "leave"), 204)
    assert ana.view(game)["fairness"]["entropy"] == ["", "", ""]
    cat.join(game)
    view = ben.join(game)
    assert (names(view), view["status"], view["expires_at"]) == (
        ["ana", "cat", "ben"],
        "active",
        None,
    )
    assert ben.join(game) == view
    refused(dan.act(game, "join"), 409, "game_not_waiting")
    refused(ben.act(game, "leave"), 409, "game_not_waiting")


def test_a_private_table_needs_its_code(ana, ben, cat):
    game = ana.create(players=2, visibility="private")
    code = game["invite_code"]
    for wrong in (None, "", "guess", "é"):
        refused(ben.ask(game, invite_code=wrong), 404, "not_found")
        refused(ben.act(game, "join", invite_code=wrong), 404, "not_found")
    assert ok(ben.ask(game, invite_code=code))["invite_code"] is None
    assert ben.join(game, invite_code=f" {code.upper()} ")["invite_code"] == code
    refused(cat.ask(game, invite_code=code), 404, "not_found")
    refused(cat.act(game, "join", invite_code=code), 409, "game_not_waiting")


def test_a_held_seat_waits_for_its_guest_until_they_decline(ana, ben, cat):
    game = ana.create(players=2, invite=["ben"], visibility="public")
    invited = ben.view(game)
    assert (invited["invited"], invited["you"]) == (True, None)
    refused(cat.act(game, "join"), 409, "game_full")
    refused(cat.act(game, "leave"), 403, "not_seated")
    ok(ben.act(game, "leave"), 204)
    assert names(cat.join(game)) == ["ana", "cat"]
    assert [entry["type"] for entry in ana.log(game)] == [
        "join",
        "invite",
        "decline",
        "join",
        "deal",
    ]


def test_the_host_leaving_aborts_the_game(ana, ben):
    game = ana.create(invite=["ben"])
    ok(ana.act(game, "leave"), 204)
    [view] = ok(ana.get("me/games/"))["results"]
    assert (view["status"], view["end_reason"], view["winner"]) == ("aborted", "host_left", None)
    assert [seat["rank"] for seat in view["seats"]] == [None] * 4
    assert not ben.view(game)["invited"]
    refused(ben.act(game, "join"), 409, "game_not_waiting")


def test_the_host_starts_with_bots_in_open_and_held_seats(ana, ben, cat):
    game = ana.create(invite=["ben", "cat"])
    cat.join(game)
    refused(cat.act(game, "start"), 403, "not_host")
    view = ok(ana.act(game, "start", level="hard"))
    assert (names(view), view["status"]) == (["ana", "hard", "cat", "hard"], "active")
    refused(ben.ask(game), 404, "not_found")
    refused(ana.act(game, "start"), 409, "game_not_waiting")
    refused(ana.act(ana.create(rated=True), "start"), 409, "rated_needs_people")


def test_the_host_invites_and_removes(ana, ben, cat):
    game = ana.create(players=3, bots=["easy"])
    assert names(ok(ana.act(game, "invitations", username="Ben"))) == ["ana", "ben", "easy"]
    refused(ana.act(game, "invitations", username="cat"), 409, "game_full")
    refused(ben.http.delete(address(game, "seats/2")), 403, "not_host")
    refused(ana.http.delete(address(game, "seats/0")), 400, "invalid")
    refused(ana.http.delete(address(game, "seats/3")), 404, "not_found")
    ok(ana.http.delete(address(game, "seats/2")))
    ben.join(game)
    assert names(ok(ana.http.delete(address(game, "seats/1")))) == ["ana", "open", "open"]
    refused(ben.act(game, "join"), 403, "removed")
    ok(ana.act(game, "invitations", username="ben"))
    assert ben.join(game)["you"]["seat"] == 1
    ok(ben.act(game, "leave"), 204)
    assert ben.join(game)["you"]["seat"] == 1


@pytest.mark.parametrize("blocker", ["ana", "ben"])
def test_a_block_keeps_two_players_from_new_tables(ana, ben, cat, blocker):
    first, second = (ana, ben) if blocker == "ana" else (ben, ana)
    ok(first.post("me/blocks/", username=second.name), 201)
    refused(ana.post("games/", invite=["ben"]), 403, "blocked")
    game = cat.create()
    ana.join(game)
    refused(ben.act(game, "join"), 403, "blocked")
    refused(cat.act(game, "invitations", username="ben"), 403, "blocked")


@pytest.mark.parametrize(
    ("limit", "route", "body"),
    [("seating", "join", {}), ("invite", "invitations", {"username": "ben"})],
)
def test_rate_limits(ana, ben, settings, limit, route, body):
    settings.LIMITS = f"{limit}=1/h"
    game = ana.create()
    ok(ana.act(game, route, **body))
    response = ana.act(game, route, **body)
    refused(response, 429, "rate_limited")
    assert int(response.headers["retry-after"]) > 3000


def test_an_etag_is_of_one_viewers_reply(sample, ana, ben):
    response = ana.ask(sample)
    assert response.headers["cache-control"] == "private, no-cache"
    assert "Authorization" in response.headers["vary"]
    held = {"If-None-Match": response.headers["etag"]}
    assert ana.http.get(address(sample), headers=held).status_code == 304
    assert ben.http.get(address(sample), headers=held).status_code == 200
    ben.move(sample, "draw")
    assert ana.http.get(address(sample), headers=held).status_code == 200


@pytest.mark.parametrize("blocker", ["ana", "ben"])
def test_a_block_withdraws_invitations_and_leaves_taken_seats(ana, ben, cat, blocker):
    invited, joined = ana.create(invite=["ben", "cat"]), ana.create()
    ben.join(joined)
    first, second = (ana, ben) if blocker == "ana" else (ben, ana)
    ok(first.post("me/blocks/", username=second.name), 201)
    assert [seat["username"] for seat in ana.view(invited)["seats"]] == ["ana", None, "cat", None]
    assert [game["id"] for game in ok(ben.get("me/games/"))["results"]] == [joined["id"]]


def test_a_late_removal_does_not_eject_the_next_occupant(ana, ben, cat):
    game = ana.create(players=3)
    ben.join(game)
    ok(ben.act(game, "leave"), 204)
    cat.join(game)
    seat = f"games/{game['id']}/seats/1/"
    refused(ana.http.delete(seat, params={"username": "ben"}), 409, "seat_changed")
    for _ in range(2):
        assert ok(ana.http.delete(seat, params={"username": "CAT"}))["seats"][1]["state"] == "open"
    assert [player.view(game)["removed"] for player in (ana, ben, cat)] == [False, False, True]
    ok(ana.act(game, "invitations", username="cat"))
    assert not cat.view(game)["removed"]


def test_a_late_removal_of_a_bot_does_not_eject_a_person(ana, ben):
    game = ana.create(players=4, bots=["easy"] * 2)
    seat = f"games/{game['id']}/seats/2/"
    for _ in range(2):
        assert ok(ana.http.delete(seat, params={"bot": True}))["seats"][2]["state"] == "open"
    ok(ana.http.delete(f"games/{game['id']}/seats/3/"))
    ben.join(game)
    seat = f"games/{game['id']}/seats/1/"
    refused(ana.http.delete(seat, params={"bot": True}), 409, "seat_changed")
    assert "bot" in refused(ana.http.delete(seat, params={"bot": "easy"}), 400, "invalid")["errors"]
    assert ben.view(game)["you"]["seat"] == 1
    assert ok(ana.http.delete(seat, params={"bot": False}))["seats"][1]["state"] == "open"


def test_whoever_lost_a_seat_at_a_private_table_is_told_so(ana, ben, cat, dan):
    game = ana.create(players=3, invite=["ben", "cat"])
    ok(ana.http.delete(f"games/{game['id']}/seats/1/"))
    told = refused(ben.ask(game), 404, "not_found")
    assert (told["removed"], told["started"]) == (True, False)
    ok(ana.act(game, "start"))
    told = refused(cat.ask(game), 404, "not_found")
    assert (told["removed"], told["started"]) == (True, True)
    assert "removed" not in refused(dan.ask(game), 404, "not_found")
