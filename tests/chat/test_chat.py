from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from accounts.sanctions import services as sanctions
from games.models import ChatMessage, Report
from tests.support.players import ok, refused
from tests.support.rows import game_rows


def heard(player, game, **query):
    return [
        (said["username"], said["text"])
        for said in ok(player.ask(game, "chat", **query))["results"]
    ]


def test_chat_is_for_those_seated_and_leaves_the_version_alone(sample, ana, ben, player):
    text = "<b>Hi</b>\r\n\x1b[31m ♥"
    ok(ana.act(sample, "chat", text=text), 201)
    assert ok(ben.act(sample, "chat", text="é" * 500), 201)["number"] == 2
    assert heard(ben, sample) == [("ana", text), ("ben", "é" * 500)]
    assert len(heard(ben, sample, after=1)) == 1
    assert ana.view(sample) == sample
    eve, before = player("eve"), game_rows()
    refused(eve.ask(sample, "chat"), 403, "not_seated")
    refused(eve.act(sample, "chat", text="Hi"), 403, "not_seated")
    for bad in ("x" * 501, " ", None):
        refused(ana.act(sample, "chat", text=bad), 400, "invalid")
    assert game_rows() == before


def test_a_message_or_a_report_is_refused_in_a_players_words(sample, ana):
    for text, to_chat, to_report in (
        ("  ", "Write a message first.", "Say what is wrong"),
        ("x" * 5000, "That message is too long. Keep it to 500 ", "That report is too long."),
    ):
        said = refused(ana.act(sample, "chat", text=text), 400, "invalid")
        assert said["errors"]["text"][0].startswith(to_chat)
        filed = refused(ana.post("reports/", username="ben", reason=text), 400, "invalid")
        assert filed["errors"]["reason"][0].startswith(to_report)


def test_blocks_mutes_and_hiding(sample, ana, ben, cat):
    ok(ana.post("me/blocks/", username="ben"), 201)
    for player in (ana, ben, cat):
        ok(player.act(sample, "chat", text="Hi"), 201)
    ChatMessage.objects.filter(number=3).update(hidden=True)
    assert heard(ana, sample) == [("ana", "Hi"), ("cat", None)]
    assert heard(ben, sample) == [("ben", "Hi"), ("cat", None)]
    sanctions.mute(cat.user, timezone.now() + timedelta(hours=1), "Spam")
    refused(cat.act(sample, "chat", text="Hi"), 403, "muted")


def test_the_seen_marker_is_each_players_own_and_never_goes_back(ana, ben, cat):
    game = ana.create()
    ben.join(game)
    assert (
        ok(ben.act(game, "seen", seq=2))
        == ok(ben.act(game, "seen", seq=1))
        == {"seq": 2, "chat": 0}
    )
    refused(ben.act(game, "seen", seq=3), 400, "invalid")
    ok(ben.act(game, "leave"), 204)
    cat.join(game)
    assert ok(cat.ask(game, "seen")) == ok(ana.ask(game, "seen")) == {"seq": 0, "chat": 0}


def test_a_report_on_a_message_names_its_author(sample, ana, ben):
    ok(ben.act(sample, "chat", text="Rude"), 201)
    made = ok(ana.post("reports/", reason="See this", game=sample["id"], message=1), 201)
    report = Report.objects.get(pk=made["id"])
    assert (report.reporter, report.player, report.message.text) == (ana.user, ben.user, "Rude")
    ok(ana.post("reports/", reason="Cheats", username="BEN"), 201)
    for bad in ({}, {"message": 1}, {"username": "nobody"}, {"game": sample["id"], "message": 2}):
        refused(ana.post("reports/", reason="x", **bad), 400, "invalid")


def test_a_private_game_cannot_be_probed_with_reports(ana, ben):
    refused(
        ben.post("reports/", reason="x", game=ana.create(visibility="private")["id"]),
        404,
        "not_found",
    )


@pytest.mark.parametrize("limit", ["chat", "report", "export", "seen"])
def test_rate_limits(sample, ana, settings, limit):
    settings.LIMITS = f"{limit}=1/h"
    call = {
        "chat": lambda: ana.act(sample, "chat", text="Hi"),
        "report": lambda: ana.post("reports/", reason="x", username="ben"),
        "seen": lambda: ana.act(sample, "seen", key=uuid4().hex),
        "export": lambda: ana.get("me/export/"),
    }[limit]
    assert call().is_success
    refused(call(), 429, "rate_limited")
