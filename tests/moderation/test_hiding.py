"""Hiding all of a player's messages, with or without a case."""

import pytest
from django.utils import timezone

from accounts.models import AuditEntry
from accounts.sanctions import audit
from games.models import ChatMessage, Game, Hiding
from games.moderation import chores
from games.moderation.services import hiding
from games.moderation.services.hiding import BATCH
from tests.moderation.desk import case_page, user_page
from tests.support.players import PASSWORD, ok
from tests.tournaments.steps import announce, path

FLOOD = 3 * BATCH + 1


@pytest.fixture
def flood(sample, ben):
    said = {"game_id": sample["id"], "author": ben.user, "seat": 1, "at": timezone.now()}
    ChatMessage.objects.bulk_create(
        ChatMessage(number=number + 1, text="spam", **said) for number in range(FLOOD)
    )
    Game.objects.filter(pk=sample["id"]).update(chat_count=FLOOD)


def hidden():
    return sorted(ChatMessage.objects.filter(hidden=True).values_list("number", flat=True))


def told(response):
    return response.wsgi_request._messages._queued_messages[0].message


def test_all_can_be_hidden_after_the_report_is_resolved(mod, report, sample, ana, ben):
    ok(ana.act(sample, "chat", text="innocent"), 201)
    ok(ben.act(sample, "chat", text="more"), 201)
    mod.do(f"games/report/{report}/resolve/")
    assert "Hide all messages" in mod.read(user_page(ben))
    assert "none of the 2 that are still shown" in mod.read(user_page(ben, "hide-all"))
    assert told(mod.post(user_page(ben, "hide-all"))) == "2 messages are hidden."
    chat = ok(ana.ask(sample, "chat"))["results"]
    assert [said["text"] for said in chat] == [None, "innocent", None]
    assert "Hide all messages" not in mod.read(user_page(ben))
    mod.is_refused(user_page(ben, "hide-all"), 409, "no message that is still shown")


@pytest.mark.parametrize("in_a_case", [False, True])
def test_announcements_are_hidden_too(mod, ana, ben, in_a_case):
    cups = [announce(organiser, []) for organiser in (ana, ben)]
    posts = [
        ok(who.post(path(cup, "posts"), text="Hi"), 201)
        for who, cup in zip((ana, ben), cups, strict=True)
    ]
    assert "Hide all messages" in mod.read(user_page(ben))
    if in_a_case:
        ok(ana.post("reports/", reason="Spam", post=posts[1]["id"]), 201)
        assert "Hide all their messages (1)" in mod.read(case_page(ben))
        mod.do(case_page(ben), status="resolved", hide_all="on")
    else:
        assert told(mod.post(user_page(ben, "hide-all"))) == "1 message is hidden."
    texts = [ok(ana.get(path(cup, "posts")))["results"][0]["text"] for cup in cups]
    assert texts == ["Hi", None]
    entry = AuditEntry.objects.get(action="hide_post")
    assert (entry.subject, entry.user) == (f"post:{posts[1]['id']}", ben.user)
    assert "Hide all messages" not in mod.read(user_page(ben))


def test_no_transaction_hides_more_than_a_batch_and_each_message_is_audited_once(
    mod, flood, sample, ana, ben
):
    ok(ana.post("reports/", reason="Spam", username="ben"), 201)
    settled = mod.post(case_page(ben), status="resolved", hide_all="on", rename="on")
    assert f"now hiding the other {FLOOD - BATCH}" in told(settled)
    assert hidden() == list(range(FLOOD - BATCH + 1, FLOOD + 1))
    assert "still hiding" in mod.read(user_page(ben))
    ok(ben.act(sample, "chat", text="Written later"), 201)
    mod.do(f"games/chatmessage/{ChatMessage.objects.get(number=FLOOD).pk}/unhide/")
    edits, counts = Game.objects.get().chat_edits, []
    while chores.attend():
        counts.append(len(hidden()))
    assert counts == [2 * BATCH - 1, 3 * BATCH - 1, FLOOD - 1]
    assert hidden() == list(range(1, FLOOD))
    assert Game.objects.get().chat_edits == edits + 3, "Open tables hear of each batch."
    entries = AuditEntry.objects.filter(action="hide_message", actor=mod.user, reason="Because")
    assert entries.count() == entries.values("subject").distinct().count() == FLOOD
    assert "still hiding" not in mod.read(user_page(ben))


def test_a_batch_that_fails_is_done_again(mod, flood, ben, monkeypatch):
    def fail(*args, **kwargs):
        raise OSError("The disk is full")

    mod.do(user_page(ben, "hide-all"))
    with monkeypatch.context() as patch, pytest.raises(OSError, match="disk"):
        patch.setattr(audit, "record_each", fail)
        hiding.go_on()
    assert len(hidden()) == BATCH
    while hiding.go_on():
        pass
    assert len(hidden()) == AuditEntry.objects.filter(actor=mod.user).count() == FLOOD


def test_deleting_the_account_ends_the_work(mod, flood, ben):
    mod.do(user_page(ben, "hide-all"))
    ok(ben.http.request("DELETE", "me/", json={"password": PASSWORD}), 204)
    assert (Hiding.objects.count(), len(hidden())) == (0, FLOOD)
