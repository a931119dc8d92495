"""A form says what it will really do, does it once, and leads back to where one was."""

import html
import re
from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from accounts.models import AuditEntry, User
from accounts.sanctions import services as sanctions
from config.api.problems import STATUSES
from games.models import Game, Hand
from tests.moderation.desk import case_page, game_page, text, user_page
from tests.support.players import PASSWORD, local_client, ok, refused, seat_all


def link(page, words):
    found = re.search(rf'href="/admin/([^"]+)"[^>]*>{words}<', page.content.decode())
    return html.unescape(found[1])


@pytest.mark.parametrize("act", ["mute", "suspend"])
def test_a_sanction_is_never_shortened_unawares(mod, seer, ben, act):
    page = user_page(ben, act)
    opened_earlier = mod.fields(page)
    assert opened_earlier["until"] == "24"
    seer.do(page, until="72")
    assert mod.fields(page)["until"] == "72"
    seer.do(page, until="for_good")
    assert mod.fields(page)["until"] == "for_good"
    assert "A day (shortens it)" in mod.read(page)
    mod.is_refused(page, 409, "Since you opened this form", **opened_earlier)
    said = mod.post(page, **mod.fields(page) | {"until": "1"})
    assert "It is shortened" in said.wsgi_request._messages._queued_messages[0].message


def test_a_double_click_acts_once_and_says_that_it_did(mod, sample, said, report, ben):
    for page in (
        f"games/chatmessage/{said.pk}/hide/",
        user_page(ben, "mute"),
        user_page(ben, "warn"),
        case_page(ben),
        game_page(sample, "abort"),
    ):
        form, before = mod.fields(page), AuditEntry.objects.count()
        mod.do(page, **form)
        mod.do(page, **form)
        assert AuditEntry.objects.count() == before + 1, page


def test_a_refused_form_can_be_sent_again(mod, ben):
    page = user_page(ben, "unmute")
    form = mod.fields(page)
    mod.is_refused(page, 409, "not muted", **form)
    sanctions.mute(ben.user, None, "Spam")
    mod.do(page, **form)
    assert not User.objects.get(username="ben").muted


def test_forfeit_and_suspend_state_their_real_effect(mod, sample, ana, ben, player):
    assert "A bot plays it" in mod.read(game_page(sample, "seats/1/forfeit"))
    two = seat_all([ana, ben], rated=True, turn_seconds=60)
    page = mod.read(game_page(two, "seats/1/forfeit"))
    assert "ends the game at once, and ana wins" in page
    assert "changes ratings" in page
    page = mod.read(user_page(ben, "suspend"))
    assert "They have 2 running games" in page
    assert "as little as 3 minutes" in page
    assert "no running game" in mod.read(user_page(player("eve"), "suspend"))


def test_acts_lead_back_to_the_same_place(seer, sample, said, report, ana):
    ok(ana.post("reports/", reason="Odd", game=sample["id"]), 201)
    queue = seer.get("games/report/", status="open")
    for words in ("Resolve", "Open the case"):
        done = seer.post(link(queue, words), status="resolved")
        assert done["Location"] == "/admin/games/report/?status=open"
    game = seer.get(game_page(sample), seq=3)
    back = f"/admin/{game_page(sample)}?seq=3#message-{said.pk}"
    assert seer.post(link(game, "Hide"))["Location"] == back
    look = link(game, "Look at the hidden cards")
    assert "Entry 3 of" in text(seer.post(look, **seer.fields(look)))


def test_chat_is_found_by_a_short_id_and_from_the_audit_log(mod, sample, said, report):
    assert said.text in mod.read("games/chatmessage/", game=sample["id"][:8].upper())
    assert "first 4 characters" in mod.read("games/chatmessage/", game="zz")
    mod.do(f"games/chatmessage/{said.pk}/hide/")
    mod.do(f"games/report/{report}/resolve/")
    log = mod.get("accounts/auditentry/", player="ben")
    assert f"Resolved a report report {report} ben" in text(log)
    assert said.text in text(mod.send("GET", link(log, "message 1")))


def test_last_seen_follows_the_use_of_a_token(mod, clock):
    long_ago = timezone.now() - timedelta(days=20)
    account = ok(
        local_client().post("accounts/", json={"username": "eve", "password": PASSWORD}), 201
    )
    eve = User.objects.get(username="eve")
    User.objects.filter(pk=eve.pk).update(joined_at=long_ago)
    eve.tokens.update(last_used_at=long_ago)
    ok(local_client(account["token"]).get("me/"))
    today = f"{clock.now.day} {clock.now:%b %Y}"
    assert f"Last seen {today}" in mod.read(f"accounts/user/{eve.pk}/change/")


@pytest.mark.parametrize("path", ["nothing/", "games/game/not-an-id/change/", "games/reports/"])
def test_a_mistyped_address_gives_a_page(mod, path):
    response = mod.get(path)
    assert (response.status_code, response["Content-Type"][:9]) == (404, "text/html")
    assert "There is no page at this address" in text(response)


@pytest.mark.parametrize(
    "damage",
    [
        lambda: Hand.objects.filter(seat=0).delete(),
        lambda: Game.objects.update(eights="x"),
        lambda: Game.objects.update(version=F("version") - 1),
    ],
)
def test_a_damaged_game_is_shown_as_such_and_can_be_aborted(mod, sample, report, ben, damage):
    damage()
    refused(ben.act(sample, "moves", action="draw"), STATUSES["game_damaged"], "game_damaged")
    assert "This game is damaged" in mod.read(game_page(sample))
    for path in ("games/game/", user_page(ben)):
        assert "damaged" in mod.read(path)
    assert sample["id"][:8] in mod.read("games/game/", status="damaged")
    for path in ("games/report/", f"games/report/{report}/change/", case_page(ben)):
        mod.read(path)
    mod.do(game_page(sample, "abort"), **mod.fields(game_page(sample, "abort")))
    assert Game.objects.get().status == "aborted"
    assert AuditEntry.objects.filter(action="abort_game").count() == 1
