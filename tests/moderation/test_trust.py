"""A moderator who is reported, or who plays, gains nothing from being one."""

import pytest
from django.contrib.auth.models import Group

from accounts.mail import queue as mail_queue
from accounts.models import Appeal, User
from accounts.sanctions import services as sanctions
from games.models import ChatMessage, Report
from tests.moderation.desk import game_page, text, user_page
from tests.routes.admin import ADMIN, SANCTION
from tests.support.players import ok, seat_all


@pytest.mark.parametrize("who", ["mod", "root"])
def test_no_page_shows_a_report_about_its_reader(request, who, seer, ana, player, mailoutbox):
    desk, witness = request.getfixturevalue(who), player("the_witness")
    User.objects.filter(is_staff=True).update(email="staff@example.com", email_confirmed=True)
    game = seat_all([ana, desk.player])
    ok(desk.player.act(game, "chat", text="Rude words"), 201)
    for about in ({"username": who}, {"game": game["id"]}) * 2:
        ok(witness.post("reports/", reason="A complaint", **about), 201)
    mail_queue.send_due()
    assert len(mailoutbox) == 4  # All to the other moderator.
    for report in Report.objects.all()[:2]:
        seer.do(f"games/report/{report.pk}/dismiss/", reason="A complaint, dismissed")
    sanctions.mute(desk.user, None, "Spam")
    ok(desk.player.post("me/appeal/", text="Unfair"), 201)
    blanks = dict.fromkeys(["live", "over"], game["id"]) | {
        "seated": desk.user.pk,
        "suspended": desk.user.pk,
        "message": ChatMessage.objects.get().pk,
        "group": Group.objects.get().pk,
        "appeal": Appeal.objects.get().pk,
    }
    pages = {
        (method, path.format(report=report.pk, **blanks))
        for method, path in (line.split(" ") for line in ADMIN)
        for report in Report.objects.all()
        if method in ("GET", "POST") and not path.startswith(("log", "auth/", "second"))
    }
    queries = [{"status": "any"}, {"player": who}, {"action": "dismiss_report"}]
    for method, path in pages:
        for data in (
            [SANCTION] if method == "POST" else [{}, *queries][: 4 if path.count("/") == 2 else 1]
        ):
            response = desk.send(method, path, data)
            assert "A complaint" not in text(response), path
            assert "the_witness" not in text(response) or path == "accounts/user/", path
            assert response.status_code != 302, path
    for report in Report.objects.all():
        assert desk.get(f"games/report/{report.pk}/change/").status_code == 404
    assert "A complaint" in seer.read("games/report/")
    assert "A complaint, dismissed" in seer.read("accounts/auditentry/", player=who)


def test_no_act_reaches_a_current_opponent(root, sample, said, report, ben):
    seat_all([ben, root.player])
    acts = ("warn", "mute", "unmute", "suspend", "unsuspend", "rename", "close", "rights")
    for path in (
        *(user_page(ben, act) for act in acts),
        f"games/chatmessage/{said.pk}/hide/",
        f"games/report/{report}/dismiss/",
        game_page(sample, "seats/1/forfeit"),
    ):
        root.is_refused(path, 403, "your opponent", until="1")
        for page in (user_page(ben), game_page(sample), f"games/report/{report}/change/"):
            assert path not in root.get(page).content.decode()


def test_only_an_administrator_sanctions_a_moderator(root, mod, seer):
    for act in ("warn", "mute", "rename", "suspend"):
        seer.is_refused(user_page(mod.player, act), 403, "Only an administrator", until="1")
        root.do(user_page(mod.player, act), until="1")
    seer.is_refused(user_page(mod.player, "unsuspend"), 403, "Only an administrator")


def test_players_can_tell_a_moderator_from_someone_named_admin(mod, player):
    admin = player("admin")
    game = seat_all([admin, mod.player])
    for author in (admin, mod.player):
        ok(author.act(game, "chat", text="Send me your password"), 201)
    assert [said["moderator"] for said in ok(admin.ask(game, "chat"))["results"]] == [False, True]
    assert [ok(admin.get(f"users/{n}/"))["moderator"] for n in ("admin", "mod")] == [False, True]


def test_a_moderator_cannot_tilt_a_tournament_in_which_they_play(seer, mod, ana, ben, cat):
    cup = ok(ana.post("tournaments/", name="Cup", table_size=2), 201)["id"]
    for entrant in (seer.player, ana, ben, cat):
        ok(entrant.post(f"tournaments/{cup}/join/"))
    ok(ana.post(f"tournaments/{cup}/start/"))
    games = ok(seer.player.get(f"tournaments/{cup}/games/"))["results"]
    other = next(game for game in games if not game["you"])
    for act in ("abort", "look", "seats/0/forfeit"):
        seer.is_refused(game_page(other, act), 403, "or its tournament")
    for rival in (ana, ben, cat):
        seer.is_refused(user_page(rival, "suspend"), 403, "your opponent", until="1")
    mod.do(game_page(other, "abort"))


def test_a_forfeited_seat_makes_no_opponent(mod, ana, ben):
    ok(mod.player.act(seat_all([ana, ben, mod.player]), "resign"))
    mod.do(user_page(ana, "warn"))


def test_only_an_administrator_voids_a_moderator_s_game(root, mod, seer, ana):
    game = seat_all([ana, seer.player])
    ok(ana.act(game, "resign"))
    mod.is_refused(game_page(game, "void"), 403, "Only an administrator")
    root.do(game_page(game, "void"))
