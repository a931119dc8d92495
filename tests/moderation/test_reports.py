import re

import pytest

from games.models import ChatMessage, Report
from games.moderation import guards
from games.moderation.services import chat
from tests.moderation.desk import game_page, last_audit, user_page
from tests.support.players import PASSWORD, ok, seat_all


def test_the_queue_shows_the_evidence_for_each_kind_of_report(mod, sample, ana, ben, settings):
    settings.RATE_LIMITS = False
    for number in range(1, 13):
        ok((ben if number % 2 else ana).act(sample, "chat", text=f"line {number}"), 201)
    ok(ana.post("reports/", reason="That line", game=sample["id"], message=5), 201)
    ok(ana.post("reports/", reason="That game", game=sample["id"]), 201)
    ok(ana.post("reports/", reason="That player", username="ben"), 201)
    cards = reversed(mod.get("games/report/", status="any").context["cards"])
    assert [[said.number for said in single["chat"]] for _, single in cards] == [
        [2, 3, 4, 5, 6, 7],
        [8, 9, 10, 11, 12],
        [3, 5, 7, 9, 11],
    ]
    page = mod.read("games/report/", status="any")
    for words in (
        "ana reported a message by ben",
        "reported line 5",
        "2 reports about this player",
    ):
        assert words in page


@pytest.mark.parametrize(("act", "status"), [("resolve", "resolved"), ("dismiss", "dismissed")])
def test_a_closed_report_leaves_the_queue(mod, report, ben, act, status):
    mod.do(f"games/report/{report}/{act}/", reason="Looked into it")
    assert last_audit() == (mod.user, f"{act}_report", None, f"report:{report}", "Looked into it")
    assert "No report is waiting" in mod.read("games/report/")
    assert "Rude" in mod.read("games/report/", status=status)
    assert "Looked into it" in mod.read(f"games/report/{report}/change/")
    assert ok(ben.get("me/export/"))["moderation"] == []
    mod.is_refused(f"games/report/{report}/resolve/", 409, "already closed")


def test_nobody_closes_a_report_about_themselves(mod, ana):
    report = ok(ana.post("reports/", reason="Unfair", username="mod"), 201)["id"]
    mod.is_refused(f"games/report/{report}/dismiss/", 404, "no such report")
    with pytest.raises(guards.Forbidden, match="about you"):
        chat.dismiss(mod.user, report, "Because")


@pytest.mark.parametrize("over", [False, True])
def test_nobody_closes_a_report_on_their_own_game(mod, seer, ana, over):
    game = seat_all([ana, mod.player])
    report = ok(ana.post("reports/", reason="Unfair", game=game["id"], username="ana"), 201)["id"]
    if over:
        ok(ana.act(game, "resign"))
    for act in ("resolve", "dismiss"):
        assert mod.get(f"games/report/{report}/{act}/").status_code == 403
        with pytest.raises(guards.Forbidden, match="You have a seat"):
            getattr(chat, act)(mod.user, report, "Because")
    seer.do(f"games/report/{report}/dismiss/")


def test_the_queue_offers_only_what_the_moderator_may_do(mod, seer, ana, ben):
    game = seat_all([ana, ben, mod.player])
    ok(ana.post("reports/", reason="Unfair", game=game["id"], username="ben"), 201)
    ok(ana.post("reports/", reason="Unfair", username="mod"), 201)
    for desk, acts in ((mod, []), (seer, ["resolve", "dismiss"] * 2 + ["mute", "suspend"])):
        page = desk.get("games/report/", status="any").content.decode()
        offered = re.findall(r'class="do[^"]*" href="/admin/([^"?]+/\d+/(\w+)/)', page)
        assert [act for _, act in offered] == acts
        assert {desk.get(path).status_code for path, _ in offered} <= {200}
    assert mod.read("games/report/", status="any").count("Another moderator must close it") == 1


def test_an_invitation_does_not_keep_a_report_from_a_moderator(mod, ana):
    game = ana.create(invite=["mod"])
    report = ok(ana.post("reports/", reason="Odd", game=game["id"]), 201)["id"]
    mod.do(f"games/report/{report}/dismiss/")


def test_bidi_controls_are_shown_as_escapes(mod, sample, ana, ben):
    typed = "a\u202eb\u2067c\u200fd\u061ce"
    ok(ben.act(sample, "chat", text=typed), 201)
    ok(ana.post("reports/", reason=typed, game=sample["id"], message=1), 201)
    for path in ("games/report/", "games/chatmessage/", game_page(sample), user_page(ben)):
        page = mod.read(path)
        assert r"a\u202eb\u2067c\u200fd\u061ce" in page
        assert not set(page) & set(typed[1::2])


def test_a_hidden_message_is_gone_for_players_and_kept_for_moderators(mod, sample, said, ana, ben):
    mod.do(f"games/chatmessage/{said.pk}/hide/")
    assert ok(ana.ask(sample, "chat"))["results"][0]["text"] is None
    assert f"hidden {said.text}" in mod.read("games/chatmessage/", player="ben", q="GOAT")
    assert "No messages" in mod.read("games/chatmessage/", player="ana")
    subject = f"game:{sample['id']} message:1"
    assert last_audit() == (mod.user, "hide_message", ben.user, subject, "Because")
    mod.is_refused(f"games/chatmessage/{said.pk}/hide/", 409, "already hidden")


def test_a_hidden_message_can_be_shown_again(mod, sample, said, ana):
    mod.is_refused(f"games/chatmessage/{said.pk}/unhide/", 409, "not hidden")
    mod.do(f"games/chatmessage/{said.pk}/hide/")
    assert f"/{said.pk}/unhide/" in mod.get("games/chatmessage/").content.decode()
    mod.do(f"games/chatmessage/{said.pk}/unhide/")
    assert ok(ana.ask(sample, "chat"))["results"][0]["text"] == said.text


def test_a_deleted_account_s_message_cannot_be_shown_again(mod, said, report, ben):
    ok(ben.http.request("DELETE", "me/", json={"password": PASSWORD}), 204)
    assert "Show again" not in mod.read("games/report/")
    mod.is_refused(f"games/chatmessage/{said.pk}/unhide/", 409, "has been deleted")


def test_one_s_own_and_an_administrator_s_messages_are_out_of_reach(mod, root):
    game = seat_all([mod.player, root.player])
    for desk, words in ((mod, "your own account"), (root, "an administrator")):
        ok(desk.player.act(game, "chat", text="hello"), 201)
        mod.is_refused(f"games/chatmessage/{ChatMessage.objects.latest('id').pk}/hide/", 403, words)


def test_a_deleted_account_s_words_go_with_the_last_open_report(mod, sample, report, ana, ben, cat):
    second = ok(cat.post("reports/", reason="Me too", game=sample["id"], message=1), 201)["id"]
    for player in (ana, ben):
        ok(player.http.request("DELETE", "me/", json={"password": PASSWORD}), 204)
    mod.do(f"games/report/{report}/resolve/")
    assert "like a goat" in mod.read("games/report/")
    mod.do(f"games/report/{second}/resolve/")
    assert ChatMessage.objects.get().text == ""
    assert list(Report.objects.order_by("id").values_list("reason", flat=True)) == ["", "Me too"]
