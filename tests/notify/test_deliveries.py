"""What becomes of a delivery when its receiver misbehaves."""

import ssl
from datetime import timedelta
from ipaddress import ip_address
from uuid import uuid4

import pytest
import trustme
from django.core import mail

from accounts import outbox
from accounts.mail import queue as mail_outbox
from accounts.models import Delivery, Receiver
from accounts.notify import deliveries, http, sender
from accounts.notify.sender import Sender
from tests.notify.listener import HANG, listening
from tests.support.players import ok, seat_all
from tests.support.server import eventually


@pytest.fixture
def ben(clock, player):
    return player("ben", email="ben@example.org", email_confirmed=True)


@pytest.fixture
def result(ana, ben):
    """Ends a game, which gives Ben a notice that never goes stale."""
    return lambda: ok(ana.act(seat_all([ana, ben]), "resign"))


def recent(player, webhook):
    return ok(player.get(f"me/webhooks/{webhook['id']}/deliveries/"))["results"]


def send_test(player, webhook):
    return ok(player.post(f"me/webhooks/{webhook['id']}/test/"), 202)


def is_active(player):
    return ok(player.get("me/webhooks/"))["results"][0]["active"]


def switch_off_mail():
    mail_outbox.send_due()
    return [letter.body for letter in mail.outbox if "switched off" in letter.subject]


def test_retries_last_over_a_day_and_then_the_owner_is_told(
    clock, ben, listener, hook, deliver, result
):
    webhook, began = hook(ben, "/secret-path", events=["game_over"]), clock.now
    listener.replies["/secret-path"] = 500
    result()
    attempts = []
    while due_at := Delivery.objects.get().due_at:
        clock.now = max(clock.now, due_at)
        attempts += [(clock.now - began, each.headers["webhook-id"]) for each in deliver()]
    times, ids = zip(*attempts, strict=True)
    assert times[1] < timedelta(seconds=5) < timedelta(days=1) < times[-1]
    [last] = recent(ben, webhook)
    assert (last["state"], last["status"], last["attempts"]) == ("failed", 500, len(attempts))
    assert set(ids) == {last["id"]}
    [letter] = switch_off_mail()
    assert "500 Internal Server Error" in letter
    assert "secret-path" not in letter
    result()
    assert (is_active(ben), deliver()) == (False, [])

    listener.replies.clear()
    send_test(ben, webhook)
    assert [each.json["type"] for each in deliver()] == ["test"]
    assert is_active(ben)


def test_an_outage_and_a_hiccup_days_later_switch_nothing_off(
    clock, ben, listener, hook, deliver, result
):
    webhook, listener.replies["/ben"] = hook(ben, events=["game_over"]), 503
    for _ in range(12):
        send_test(ben, webhook)
    deliver()
    assert {each["state"] for each in recent(ben, webhook)} == {"failed"}
    clock.advance(days=2)
    result()
    assert len(deliver()) == 1
    assert (is_active(ben), recent(ben, webhook)[0]["state"]) == (True, "pending")


def test_retry_after_holds_back_everything(clock, ben, listener, hook, deliver, result):
    hook(ben, events=["game_over"])
    listener.replies["/ben"] = (429, {"Retry-After": "600"})
    result(), result()
    assert len(deliver()) == 1
    listener.replies.clear()
    clock.advance(seconds=599)
    assert deliver() == []
    clock.advance(seconds=1)
    assert len(deliver()) == 2


@pytest.mark.parametrize(
    ("format", "status", "gone"),
    [("standard", 410, True), ("standard", 404, False), ("discord", 404, True)],
)
def test_an_address_that_is_gone(clock, ben, listener, hook, deliver, result, format, status, gone):
    webhook, listener.replies["/ben"] = hook(ben, format=format, events=["game_over"]), status
    result(), result()
    clock.now += outbox.GRACE
    deliver()
    states = ["dropped", "failed"] if gone else ["pending", "pending"]
    assert [each["state"] for each in recent(ben, webhook)] == states
    assert (is_active(ben), len(switch_off_mail())) == (not gone, gone)


def test_a_redirect_is_not_followed(ben, listener, hook, deliver):
    webhook = hook(ben)
    listener.replies["/ben"] = (307, {"Location": listener.url("/elsewhere")})
    send_test(ben, webhook)
    assert [arrival.path for arrival in deliver()] == ["/ben"]
    assert "not followed" in recent(ben, webhook)[0]["outcome"]


def test_the_address_is_checked_again_at_each_delivery(ben, listener, deliver, names, settings):
    names["moving.test"] = ["127.0.0.1"]
    webhook = ok(ben.post("me/webhooks/", url=listener.url("/", "http://moving.test")), 201)
    # The listener's address stands for a private one from here on.
    settings.WEBHOOK_NETWORKS = []
    send_test(ben, webhook)
    assert deliver() == []
    assert "No public address" in recent(ben, webhook)[0]["outcome"]


def test_tls_checks_the_name_that_was_looked_up_once(ben, deliver, names, monkeypatch, caplog):
    authority, client = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    server = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("right.test").configure_cert(server)
    authority.configure_trust(client)
    monkeypatch.setattr(http, "_certificates", lambda: client)
    caplog.set_level("INFO", "httpx")
    names["right.test"] = names["wrong.test"] = ["127.0.0.1"]
    with listening(server) as secure:
        right, wrong = (
            ok(ben.post("me/webhooks/", url=secure.url("/hush?a=1", f"https://{name}.test")), 201)
            for name in ("right", "wrong")
        )
        send_test(ben, right), send_test(ben, wrong)
        deliver()
        [arrival] = secure.at("/hush?a=1")
    assert arrival.headers["host"] == f"right.test:{secure.server_port}"
    assert "certificate" in recent(ben, wrong)[0]["outcome"]
    assert "hush" not in caplog.text


def test_hung_receivers_delay_no_other(ana, ben, listener, hook, monkeypatch):
    listener.replies["/ana"] = HANG
    monkeypatch.setattr(http, "TIMEOUT_SECONDS", 200)
    for _ in range(10):
        send_test(ana, hook(ana))
    mine = Sender()
    eventually(lambda: mine.step() and len(listener.at("/ana")) == 10)
    webhook = hook(ben)
    send_test(ben, webhook)
    eventually(lambda: mine.step() and recent(ben, webhook)[0]["state"] == "delivered")
    assert Delivery.objects.filter(attempts=0).count() == 10


def test_a_receiver_that_hangs_is_given_up_and_then_leaves_room(
    ana, ben, listener, hook, deliver, monkeypatch
):
    listener.replies["/ana"] = HANG
    hung = [hook(ana), hook(ana)]
    with monkeypatch.context() as hurried:
        hurried.setattr(http, "TIMEOUT_SECONDS", 0.05)
        for webhook in hung:
            send_test(ana, webhook)
        deliver()
    assert "No reply" in recent(ana, hung[0])[0]["outcome"]
    monkeypatch.setattr(sender, "MAX_UNDER_WAY", 2)
    for webhook in hung:
        send_test(ana, webhook)
    mine = Sender()
    mine.step()
    send_test(ben, hook(ben))
    eventually(lambda: mine.step() and listener.at("/ben"))
    assert Delivery.objects.filter(receiver__user=ana.user, attempts=0).count() == 2


def test_two_workers_share_no_receiver_until_a_lease_ends(clock, ben, hook, deliver):
    sent = send_test(ben, hook(ben))
    [(receiver_id, free_at, _)] = deliveries.ready()
    assert deliveries.take(receiver_id, free_at)
    assert (deliveries.take(receiver_id, free_at), deliver()) == (None, [])
    clock.advance(seconds=deliveries.LEASE_SECONDS)
    assert [arrival.headers["webhook-id"] for arrival in deliver()] == [sent["id"]]


def test_a_notice_that_cannot_be_worded_holds_up_no_other(ben, hook, deliver):
    webhook = hook(ben)
    outbox.send([Delivery(receiver_id=webhook["id"], kind="from_a_newer_version")])
    send_test(ben, webhook)
    assert len(deliver()) == 1
    assert [each["state"] for each in recent(ben, webhook)] == ["delivered", "pending"]


def test_only_recent_deliveries_are_kept(clock, ben, hook, deliver, monkeypatch):
    monkeypatch.setattr(deliveries, "KEPT", 2)
    webhook = hook(ben)
    ids = [send_test(ben, webhook)["id"] for _ in range(3)]
    deliveries.purge()
    assert len(deliver()) == 3
    deliveries.purge()
    assert [each["id"] for each in recent(ben, webhook)] == ids[:0:-1]
    clock.advance(days=8)
    deliveries.purge()
    assert recent(ben, webhook) == []


@pytest.mark.parametrize(
    ("format", "typed", "called"),
    [
        ("discord", "/api/webhooks/1/a-B", "/api/v10/webhooks/1/a-B?wait=true"),
        ("discord", "/api/v6/webhooks/1/a?wait=false", "/api/v10/webhooks/1/a?wait=true"),
        ("discord", "/api/webhooks/1/a?thread_id=7", "/api/v10/webhooks/1/a?thread_id=7&wait=true"),
        ("slack", "/api/webhooks/1/a/slack", "/api/v10/webhooks/1/a/slack?wait=true"),
    ],
)
def test_discord_is_called_as_it_asks(ben, hook, deliver, settings, format, typed, called):
    send_test(ben, hook(ben, typed, format=format))
    [arrival] = deliver()
    assert arrival.path == called
    assert arrival.headers["user-agent"] == f"DiscordBot ({settings.PUBLIC_URL}, 2)"


def test_a_family_of_silent_addresses_delays_the_other_only_once():
    six = [ip_address(f"2001:db8::{n}") for n in (1, 2, 3)]
    four = [ip_address(f"192.0.2.{n}") for n in (1, 2)]
    assert http.alternating(six + four) == [six[0], four[0], six[1], four[1], six[2]]


@pytest.mark.parametrize("status", [204, 410])
def test_an_attempt_settles_no_row_that_has_taken_its_id(ben, hook, status):
    send_test(ben, hook(ben))
    [(receiver_id, free_at, _)] = deliveries.ready()
    delivery, _ = deliveries.take(receiver_id, free_at)
    Receiver.objects.update(secret="a newcomer's", failures=3)
    Delivery.objects.update(message_id=uuid4())
    deliveries.settle(delivery, http.Result("It answered.", status))
    assert list(Receiver.objects.values_list("active", "failures")) == [(True, 3)]
    assert Delivery.objects.get().attempts == 0
