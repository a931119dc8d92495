"""All the reports about one player, settled in one form."""

from collections import Counter

import pytest
from django.utils import timezone

from accounts.models import AuditEntry
from accounts.sanctions import services as sanctions
from games.models import ChatMessage, Report
from tests.moderation.desk import case_page, notices, text
from tests.support.players import PASSWORD, ok, refused, seat_all


@pytest.fixture
def spam(sample, ana, ben, cat, settings):
    """Ben says 20 things, the others then drown them, and 10 reports follow."""
    settings.RATE_LIMITS = False
    for number in range(20):
        ok(ben.act(sample, "chat", text=f"spam {number}"), 201)
    for _ in range(5):
        ok(cat.act(sample, "chat", text="innocent"), 201)
    for number in range(10):
        about = {"message": number + 1} if number < 2 else {"username": "ben"}
        ok((ana, cat)[number % 2].post("reports/", reason="Spam", game=sample["id"], **about), 201)


def test_the_queue_has_a_card_for_each_player_with_their_own_words(mod, spam, sample, ana, ben):
    sanctions.mute(ben.user, timezone.now(), "An earlier matter")
    ok(ana.post("reports/", reason="Slow", username="dan"), 201)
    assert len(mod.get("games/report/").context["cards"]) == 2
    page = mod.read("games/report/")
    for words in (
        "10 open reports, from 2 players",
        "reported spam 0",
        "spam 19",
        "earlier matter",
    ):
        assert words in page
    assert "innocent" not in page + mod.read("games/report/", status="any", player="dan")
    assert "innocent" not in mod.read(f"games/report/{Report.objects.all()[5].pk}/change/")


def test_one_form_settles_it_and_each_item_is_audited(mod, spam, sample, ana, ben):
    mod.do(case_page(ben), sanction="mute", until="168", hide_all="on", status="resolved")
    assert Counter(AuditEntry.objects.filter(actor=mod.user).values_list("action", "reason")) == {
        ("resolve_report", "Because"): 10,
        ("hide_message", "Because"): 20,
        ("mute", "Because"): 1,
    }
    chat = ok(ana.ask(sample, "chat"))["results"]
    assert [said["text"] for said in chat] == [None] * 20 + ["innocent"] * 5
    refused(ben.act(sample, "chat", text="more"), 403, "muted")
    assert notices(ben) == [("muted", "Because")]
    assert notices(ana) == [("report_resolved", None)] * 5
    assert "No report is waiting" in mod.read("games/report/")
    mod.is_refused(case_page(ben), 409, "already closed", status="resolved")


def test_only_their_chosen_messages_go_and_a_later_report_stays_open(mod, spam, ana, ben):
    form = mod.fields(case_page(ben))
    later = ok(ana.post("reports/", reason="Unread", username="ben"), 201)["id"]
    chosen = ChatMessage.objects.filter(number__in=[3, 4, 25]).values_list("pk", flat=True)
    mod.do(case_page(ben), **form | {"hide": list(chosen), "sanction": "warning"})
    assert set(ChatMessage.objects.filter(hidden=True).values_list("number", flat=True)) == {3, 4}
    assert Report.objects.get(status="open").pk == later


def test_a_refusal_at_the_end_undoes_all_of_it(mod, spam, ben):
    sanctions.suspend(ben.user, None, "Earlier")
    verdict = {"hide_all": "on", "status": "resolved", "sanction": "suspension", "until": "24"}
    mod.is_refused(case_page(ben), 409, "would shorten their suspension", **verdict)
    mod.is_refused(case_page(ben), 409, "nothing needed doing", **verdict | {"status": "dismissed"})
    mod.is_refused(case_page(ben), 400, "required", **verdict | {"until": ""})


@pytest.mark.parametrize(
    ("codename", "remedy"), [("sanction_player", "rename"), ("hide_chatmessage", "hide_all")]
)
def test_each_remedy_needs_its_own_right(mod, report, ben, codename, remedy):
    group = mod.user.groups.get()
    group.permissions.remove(group.permissions.get(codename=codename))
    assert f'name="{remedy}"' not in mod.get(case_page(ben)).content.decode()
    mod.is_refused(case_page(ben), 403, codename, status="resolved", **{remedy: "on"})


def test_a_deleted_account_s_words_in_the_game_last_until_the_case_closes(mod, spam, ana, ben):
    elsewhere = seat_all([ben, ana])
    ok(ben.act(elsewhere, "chat", text="not reported"), 201)
    ok(ana.post("reports/", reason="In general", username="ben"), 201)
    ok(ben.http.request("DELETE", "me/", json={"password": PASSWORD}), 204)
    theirs = ChatMessage.objects.filter(author=ben.user).exclude(text="")
    for report in Report.objects.exclude(game=None):
        mod.do(f"games/report/{report.pk}/resolve/")
    assert {said.text for said in theirs.all()} == {f"spam {number}" for number in range(20)}
    (said,) = ok(ana.ask(elsewhere, "chat"))["results"]
    assert (said["text"], said["deleted"], said["username"]) == (None, True, None)
    assert "has been deleted" in text(mod.get(case_page(ben)))
    mod.do(case_page(ben), status="resolved")
    assert not theirs.exists()


def test_a_case_cannot_be_settled_for_an_opponent(mod, report, ben):
    seat_all([ben, mod.player])
    assert 'id="verdict"' not in mod.get(case_page(ben)).content.decode()
    mod.is_refused(case_page(ben), 403, "your opponent", status="dismissed")
