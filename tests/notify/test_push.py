import json
import re
import time

import pytest
from django.utils.http import urlsafe_base64_decode
from py_vapid import Vapid

from accounts import outbox
from accounts.mail.mime import Message
from games.engine.clocks import LONGEST_TURN
from tests.notify.listener import Phone
from tests.support.players import ok, refused, seat_all


@pytest.fixture
def phone(clock, ben, listener):
    made = Phone()
    body = {"endpoint": listener.url("/push"), "keys": made.keys, "expirationTime": None}
    made.id = ok(ben.post("me/push/", **body), 201)["id"]
    return made


def test_a_turn_that_waits_is_pushed_encrypted_and_signed(
    clock, ana, ben, phone, listener, deliver
):
    game = seat_all([ana, ben])
    assert deliver() == []
    clock.advance(minutes=5)
    [push] = deliver()
    message = phone.read(push)
    assert message["title"] == "Your turn in Crazy Eights"
    assert message["body"].startswith("It is your turn in your game with ana.")
    assert message["url"].endswith(f"/#/games/{game['id']}")
    assert (push.headers["content-encoding"], push.headers["urgency"]) == ("aes128gcm", "high")
    assert LONGEST_TURN <= int(push.headers["ttl"]) <= 28 * 24 * 3600

    assert Vapid.verify(push.headers["authorization"])
    claims, key = re.fullmatch(
        r"vapid t=.*\.(.*)\..*,k=(.*)", push.headers["authorization"]
    ).groups()
    claims = json.loads(urlsafe_base64_decode(claims))
    assert key == ok(ana.get("me/push/key/"))["public_key"]
    assert (claims["aud"], claims["sub"]) == (listener.url(""), "mailto:eights@127.0.0.1")
    assert 0 < claims["exp"] - time.time() < 24 * 3600


def test_a_new_kind_of_notice_reaches_push_but_no_webhook(ben, phone, hook, deliver, monkeypatch):
    monkeypatch.setattr(outbox, "briefs", {})
    message = Message("News", "One\x1b line\n\nMore, for mail.")
    outbox.composer("news", channels=[outbox.Channel.PUSH])(lambda user, context: message)
    hook(ben), hook(ben, format="slack")
    outbox.post("news", [ben.user.pk], {})
    assert [phone.read(push)["body"] for push in deliver()] == [r"One\x1b line"]


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_its_service_has_ended_is_deleted(
    ben, phone, listener, deliver, status
):
    listener.replies["/push"] = status
    ok(ben.post(f"me/push/{phone.id}/test/"), 202)
    assert len(deliver()) == 1
    assert ok(ben.get("me/push/"))["results"] == []


def test_a_browser_that_logs_out_gets_nothing(ana, ben, phone, deliver):
    ana.create(invite=["ben"])
    ok(ben.post("auth/logout/"), 204)
    assert deliver() == []


def test_bad_subscriptions_name_their_field(ben, listener):
    good = {"endpoint": listener.url(), "keys": Phone().keys}
    for field, change in [
        ("endpoint", {"endpoint": "https://unknown.test/"}),
        ("keys.p256dh", {"keys": good["keys"] | {"p256dh": "B" * 87}}),
        ("keys.p256dh", {"keys": good["keys"] | {"p256dh": "é"}}),
        ("keys.auth", {"keys": good["keys"] | {"auth": "short"}}),
        ("name", {"name": "two\nlines"}),
    ]:
        assert field in refused(ben.post("me/push/", **good | change), 400, "invalid")["errors"]
