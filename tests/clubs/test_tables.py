"""A club's tables and tournaments, and what stays private."""

import json

from tests.clubs.steps import found, ids, join, leave, listed, path, remove
from tests.support.players import local_client, ok, refused, seat_all
from tests.tournaments import steps as cups


def test_members_join_and_watch_with_no_code_and_nobody_else_is_invited(club, ana, ben, cat, dan):
    refused(dan.post("games/", club=club["id"]), 404, "not_found")
    refused(dan.post("tournaments/", name="Cup", club=club["id"]), 404, "not_found")
    for route, body in (("games/", {}), ("tournaments/", {"name": "Cup"})):
        public = ana.post(route, club=club["id"], visibility="public", **body)
        assert "visibility" in refused(public, 400, "invalid")["errors"]
    refused(ana.post("games/", club=club["id"], invite=["dan"]), 400, "invalid")
    game = ana.create(club=club["id"], players=2)
    refused(ana.act(game, "invitations", username="dan"), 400, "invalid")
    assert ids(ben, path(club, "games"), status="waiting") == {game["id"]}
    assert ben.join(game)["status"] == "active"
    ben.move(game, "draw")
    assert (cat.view(game)["you"], cat.log(game)[-1]["cards"]) == (None, None)
    refused(cat.act(game, "moves", action="draw"), 403, "not_seated")
    assert ids(cat, "users/ana/games/") == ids(cat, path(club, "games"), status="active")
    assert ids(cat, path(club, "games"), status="waiting,finished") == set()


def test_no_list_or_profile_tells_a_stranger_of_a_club(club, ana, ben, dan):
    played = seat_all([ana, ben], club=club["id"], rated=True)
    ok(ben.act(played, "resign"))
    waiting = ana.create(club=club["id"], players=2)
    cup = cups.started(ana, [ana, ben], club=club["id"])
    secrets = [club["id"], "Family", played["id"], waiting["id"], cup["id"], cup["you"]["game"]]
    assert ok(dan.post("games/match/", players=2), 201)["club"] is None
    routes = ["games", "tournaments", "clubs", "leaderboard", "me/games", "me/export"]
    routes += [f"users/ana/{route}" for route in ("", "games", "ratings", "versus/ben")]
    seen = json.dumps([ok(dan.get(route)) for route in routes])
    assert not [secret for secret in secrets if secret in seen]
    assert ok(dan.get("users/ana/versus/ben"))["games"] == 0
    shared = local_client().get(f"shared/{ok(ana.act(played, 'share'), 201)['code']}/")
    assert ok(shared)["id"] == played["id"]
    assert club["id"] not in shared.text


def test_a_former_member_keeps_only_the_games_that_they_sat_in(club, ana, ben, cat):
    over, live = (seat_all([ana, ben], club=club["id"]) for _ in range(2))
    ok(ana.act(over, "resign"))
    others = seat_all([ana, cat], club=club["id"])
    invited, joined = ana.create(club=club["id"], invite=["ben"]), ana.create(club=club["id"])
    ben.join(joined)
    hosted, elsewhere = ben.create(club=club["id"]), ben.create()
    ok(remove(ana, club, ben), 204)
    kept = {each["id"] for each in (over, live, hosted, elsewhere)}
    assert ids(ben, "me/games/") == kept
    assert ids(ben, "users/ana/games/") == {over["id"], live["id"]}
    ben.move(live, "draw")
    for game in (invited, joined):
        assert [seat["state"] for seat in ana.view(game)["seats"]] == ["taken", *["open"] * 3]
    assert (ana.view(hosted)["status"], ana.view(elsewhere)["status"]) == ("aborted", "waiting")
    refused(ben.ask(others), 404, "not_found")


def test_a_rematch_stays_in_the_club(club, ana, ben, cat):
    game = seat_all([ana, ben, cat], club=club["id"])
    for loser in (ben, cat):
        ok(loser.act(game, "resign"))
    ok(leave(cat, club), 204)
    refused(cat.act(game, "rematch"), 404, "not_found")
    again = ok(ana.act(game, "rematch"), 201)
    assert again["club"] == game["club"]
    assert [seat["username"] for seat in again["seats"]] == ["ana", "ben", None]
    refused(cat.act(game, "rematch"), 404, "not_found")


def test_the_others_are_told_of_a_table_once_and_blocks_hold(player):
    ana, ben, cat, dan = (
        player(name, email=f"{name}@example.org", email_confirmed=True)
        for name in ("ana", "ben", "cat", "dan")
    )
    club = found(ana, [ben, cat, dan])
    ok(cat.post("me/blocks/", username="dan"), 201)
    game = ana.create(club=club["id"], players=3)
    dan.join(game)
    for caller in (ana, dan):
        ok(caller.post(path(club, "calls"), game=game["id"]), 204)
    [(reader, mail)] = cups.mails("club_table").items()
    assert (reader, cups.Letter.objects.filter(kind="club_table").count()) == ("ben", 1)
    assert f"/#/games/{game['id']}" in mail.body
    assert listed(cat, path(club, "games")) == []
    refused(cat.act(game, "join"), 403, "blocked")
    ben.join(game)
    assert cups.mails("club_table") == {"ben": None}
    refused(ana.post(path(club, "calls"), game=ana.create()["id"]), 400, "invalid")


def test_a_tournament_is_open_to_whoever_is_a_member_now(club, ana, ben, cat, dan):
    cup = cups.started(ana, [ana, ben], club=club["id"], late_entry=True)
    assert (cup["visibility"], cup["invite_code"]) == ("private", None)
    [game] = cups.games(cat, cup)
    assert game["club"] == cup["club"] == {"id": club["id"], "name": "Family"}
    ok(join(dan, club))
    assert ids(dan, path(club, "tournaments"), status="active") == {cup["id"]}
    assert ids(dan, "tournaments/", mine="false") == {cup["id"]}
    ok(dan.post(cups.path(cup, "join")))
    ok(leave(dan, club), 204)
    assert ids(dan, "tournaments/") == set()
    refused(dan.ask(game), 404, "not_found")
    assert cups.column(cups.read(cat, cup), "state")["dan"] == "left"
    waiting = cups.announce(ana, club=club["id"])
    refused(cups.patch(ana, waiting, visibility="public"), 400, "invalid")


def test_an_organiser_who_leaves_passes_their_tournaments_to_the_owner(club, ana, ben, cat):
    cup = cups.announce(ben, [ana, ben, cat], club=club["id"])
    ok(ben.http.delete(cups.path(cup, "entrants/cat")))
    for member in (ben, cat):
        ok(leave(member, club), 204)
    left = cups.read(ana, cup)
    assert (left["organiser"], left["entrants"]) == ("ana", 1)
    refused(ana.post(cups.path(cup, "entrants"), username="cat"), 400, "invalid")


def test_a_former_member_hears_no_more_of_its_tournaments(club, ana, ben, cat):
    cup = cups.started(ana, [ben, cat], club=club["id"])
    ok(leave(cat, club), 204)
    for name in ("ben", "cat"):
        ok(ana.http.delete(cups.path(cup, f"entrants/{name}")))
    assert (len(cups.told(ben)), cups.told(cat)) == (1, [])
