from accounts.sanctions import services as sanctions
from tests.support.decks import SAMPLE
from tests.support.players import PASSWORD, ok, refused, seat_all


def ended(players, **body):
    game = seat_all(players, **body)
    for player in players:
        player.act(game, "resign")
    return game


def test_the_first_opens_the_same_table_and_the_others_join_it(ana, ben, cat):
    settings = {"turn_seconds": 60, "rules": {"skip": False}}
    old = ended([ana, ben], bots=["hard"], decks=[SAMPLE], **settings)
    refused(cat.act(old, "rematch"), 403, "not_seated")
    new = ok(ben.act(old, "rematch"), 201)
    assert (new["host"], new["visibility"], new["practice"]) == ("ben", "private", False)
    assert (new["rules"], new["turn_seconds"]) == (old["rules"], 60)
    assert [(seat["state"], seat["username"] or seat["bot"]) for seat in new["seats"]] == [
        *[("taken", "ben"), ("invited", "ana"), ("taken", "hard")]
    ]
    assert ana.view(old)["rematch_id"] == new["id"]
    joined = ok(ana.act(old, "rematch", entropy="mine"))
    assert joined["fairness"]["entropy"] == ["", "mine", ""]
    assert (joined["id"], joined["status"]) == (new["id"], "active")
    assert ok(ben.act(old, "rematch"))["id"] == new["id"]


def test_not_before_the_end(sample, ana):
    refused(ana.act(sample, "rematch"), 409, "game_not_over")


def test_an_aborted_rematch_makes_way_for_another(ana, ben):
    old = ended([ana, ben])
    first = ok(ana.act(old, "rematch"), 201)
    ok(ana.act(first, "leave"), 204)
    second = ok(ben.act(old, "rematch"), 201)
    assert ana.view(old)["rematch_id"] == second["id"] != first["id"]


def test_deleted_suspended_and_blocking_players_are_not_invited(ana, ben, cat, dan):
    old = ended([ana, ben, cat, dan])
    ok(ben.http.request("DELETE", "me/", json={"password": PASSWORD}), 204)
    sanctions.suspend(cat.user, None, "Spam")
    ok(dan.post("me/blocks/", username="ana"), 201)
    new = ok(ana.act(old, "rematch"), 201)
    assert [seat["state"] for seat in new["seats"]] == ["taken", "open", "open", "open"]
    refused(dan.act(old, "rematch"), 403, "blocked")


def test_two_guests_with_a_block_between_them_are_not_both_invited(ana, ben, cat):
    old = ended([ana, ben, cat])
    ok(cat.post("me/blocks/", username="ben"), 201)
    new = ok(ana.act(old, "rematch"), 201)
    assert [seat["username"] for seat in new["seats"]] == ["ana", "ben", None]


def test_a_table_that_never_started_invites_its_guests_again(ana, ben):
    old = ana.create(players=2, invite=["ben"])
    ok(ana.act(old, "leave"), 204)
    assert ben.view(ok(ana.act(old, "rematch"), 201))["invited"]


def test_a_rematch_keeps_the_games_length(ana, ben):
    old = seat_all([ana, ben], max_rounds=3, time_limit_seconds=3600)
    ok(ben.act(old, "resign"))
    new = ok(ana.act(old, "rematch"), 201)
    assert (new["max_rounds"], new["time_limit_seconds"]) == (3, 3600)
