"""Warning, renaming, voiding, and deleting an account for its owner."""

import hashlib
from io import StringIO

import pytest
from django.core.management import call_command
from django.forms import model_to_dict

from accounts.mail import queue as mail_queue
from accounts.models import RetiredName, Sanction
from accounts.sanctions import services as sanctions
from games.models import Standing
from tests.moderation.desk import game_page, last_audit, notices, text, user_page
from tests.support.players import PASSWORD, local_client, ok, play_out, refused, seat_all


def register(name):
    return local_client().post("accounts/", json={"username": name, "password": PASSWORD})


def log_in(name):
    return local_client().post("auth/login/", json={"username": name, "password": PASSWORD})


def delete(player):
    ok(player.http.request("DELETE", "me/", json={"password": PASSWORD}), 204)


def test_a_warning_waits_until_its_own_player_acknowledges_it(mod, ana, ben):
    mod.do(user_page(ben, "warn"), reason="Mind your words")
    (notice,) = ok(ben.get("me/notices/", unread="true"))["results"]
    assert (notice["kind"], notice["reason"]) == ("warning", "Mind your words")
    assert "Warnings not yet acknowledged 1" in mod.read(user_page(ben))
    path = f"me/notices/{notice['id']}/acknowledge/"
    refused(ana.post(path), 404, "not_found")
    assert ok(ben.post(path)) == ok(ben.post(path))
    assert ok(ben.get("me/notices/", unread="true"))["results"] == []
    assert "not yet acknowledged" not in mod.read(user_page(ben))
    export = ok(ben.get("me/export/"))
    assert export["notices"][0]["reason"] == export["sanctions"][0]["reason"] == "Mind your words"


def test_a_renamed_player_keeps_their_logins_and_chooses_once(mod, sample, said, ana, ben):
    refused(ben.post("me/name/", username="bob"), 409, "rename_not_offered")
    mod.do(user_page(ben, "rename"), reason="Offensive")
    given = ok(ben.get("me/"))["username"]
    assert given.startswith("player-")
    assert notices(ben) == [("renamed", "Offensive")]
    assert '"ben"' not in "".join(ana.ask(sample, page).text for page in ("", "log", "chat"))
    refused(ana.get("users/ben/"), 404, "not_found")
    assert ok(log_in("BEN"))["username"] == given
    mod.is_refused(user_page(ben, "rename"), 409, "already taken away")

    for name in ("Ben", "ANA"):
        refused(ben.post("me/name/", username=name), 409, "username_taken")
    refused(ben.post("me/name/", username="b b"), 400, "invalid")
    for _ in range(2):
        chosen = ok(ben.post("me/name/", "same key", username=" bob "))
        assert chosen == {"username": "bob", "may_choose": False}
    assert ana.view(sample)["seats"][1]["username"] == "bob"
    refused(ben.post("me/name/", username="bill"), 409, "rename_not_offered")
    refused(log_in("ben"), 401, "bad_credentials")
    refused(register("bEn"), 409, "username_taken")


def test_which_deleted_names_are_free_again(mod, ana, ben, cat, dan, settings):
    sanctions.suspend(ana.user, None, "Abuse")
    ok(dan.post("reports/", reason="Rude", username="ben"), 201)
    closed = ok(dan.post("reports/", reason="Rude", username="cat"), 201)["id"]
    mod.do(f"games/report/{closed}/dismiss/")
    for player in (ana, ben, cat):
        delete(player)
    settings.SECRET_KEY = "another server's"
    assert [register(name).status_code for name in ("Ana", "ben", "cat")] == [409, 409, 201]
    kept = str(list(RetiredName.objects.values()))
    assert "'ana'" not in kept
    assert hashlib.sha256(b"ana").hexdigest() not in kept
    assert not Sanction.objects.exists()


def test_an_administrator_deletes_an_account_for_its_owner(root, mod, sample, ana, ben):
    page = user_page(ben, "close")
    mod.is_refused(page, 403, "Only an administrator", name="ben")
    root.is_refused(page, 409, "not this account's name", name="ana")
    root.do(page, name="Ben", reason="Asked by mail")
    assert last_audit() == (root.user, "delete_account", ben.user, "", "Asked by mail")
    refused(ben.get("me/"), 401, "not_authenticated")
    assert ana.view(sample)["seats"][1]["forfeited"]
    ok(register("ben"), 201)


def rated_game(*players):
    return play_out(players, seat_all(players, rated=True, rules={"target_score": 1}))


def standings():
    return [model_to_dict(standing) for standing in Standing.objects.order_by("pk")]


def test_voiding_is_exact_and_happens_once(mod, ana, ben):
    rated_game(ana, ben)
    before, game = standings(), rated_game(ana, ben)
    assert standings() != before
    change = game["seats"][0]["rating_change"]
    assert f"taken back: ana {change:+}" in mod.read(game_page(game, "void"))
    mod.do(game_page(game, "void"))
    assert standings() == [pytest.approx(standing) for standing in before]
    assert ana.view(game)["voided"]
    assert "This game was voided" in mod.read(game_page(game))
    assert notices(ben) == [("game_voided", None)]
    mod.is_refused(game_page(game, "void"), 409, "already voided")
    call_command("verify_games", stdout=StringIO())


def test_a_cheat_is_pointed_out_and_the_games_of_the_pair_are_voided(mod, ana, ben, cat):
    honest = rated_game(ana, cat)
    farmed = [seat_all([ana, ben], rated=True) for _ in range(3)]
    for game in farmed:
        ok(ben.act(game, "resign"))
    page = mod.read(user_page(ana))
    assert "rated wins were against ben" in page
    assert "were very short" in page
    mod.is_refused(user_page(ana, "void"), 400, "Name another account", other="ana")
    mod.is_refused(user_page(ana, "void"), 400, "No account has that name", other="nobody")
    mod.do(user_page(ana, "void"), other="BEN")
    assert [ana.view(game)["voided"] for game in (honest, *farmed)] == [False, True, True, True]
    assert ok(ana.get("users/ben/"))["stats"]["games"] == 0
    (told,) = ok(ben.get("me/notices/"))["results"]
    assert "voided 3 of your games" in told["text"]
    mod.is_refused(user_page(ana, "void"), 409, "no rated game together", other="ben")


def test_which_games_a_moderator_cannot_void(mod, ana, ben):
    running, own = seat_all([ana, ben]), seat_all([ana, mod.player])
    ok(mod.player.act(own, "resign"))
    mod.is_refused(game_page(running, "void"), 409, "played to its finish")
    mod.is_refused(game_page(own, "void"), 403, "in which you played")
    ok(ben.act(running, "resign"))
    seat_all([ben, mod.player])
    assert "your opponent" in text(mod.post(game_page(running, "void")))
    assert not ana.view(running)["voided"]


def test_a_name_that_was_taken_away_still_gets_a_reset_and_is_found(mod, ana, player, mailoutbox):
    eve = player("eve", email="eve@example.org", email_confirmed=True)
    game = seat_all([ana, eve])
    mod.do(user_page(eve, "rename"))
    ok(local_client().post("auth/password-reset/", json={"username": "@Eve"}), 202)
    mail_queue.send_due()
    assert [each.to for each in mailoutbox if "Reset" in each.subject] == [["eve@example.org"]]
    assert mod.get("accounts/user/", q="EVE").context["accounts"] == [eve.user]
    assert "Took a name away" in mod.read("accounts/auditentry/", player="eve").split("Search")[-1]
    for field in ("q", "player"):
        assert game["id"][:8] in mod.read("games/game/", **{field: "eve"})
