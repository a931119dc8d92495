from concurrent.futures import Future

from accounts.models import Delivery, Receiver
from accounts.notify import guard, receivers
from accounts.outbox import Event
from tests.notify.listener import Phone
from tests.support.players import PASSWORD, Player, local_client, ok, refused


def listed(player, route="me/webhooks/"):
    return ok(player.get(route))["results"]


def with_named_token(player, **body):
    made = ok(player.post("me/tokens/", name="bridge", scopes=["notify"], **body), 201)
    return Player(local_client(made["token"]), player.name, made["token"]), made["id"]


def test_a_webhook_is_listed_without_its_secret_until_it_is_deleted(ana, hook, deliver):
    made = hook(ana)
    assert made.pop("secret").startswith("whsec_")
    assert (made["events"], made["format"], made["active"]) == (list(Event), "standard", True)
    assert listed(ana) == ok(ana.get("me/export/"))["webhooks"] == [made]
    ok(ana.post(f"me/webhooks/{made['id']}/test/"), 202)
    refused(ana.http.delete(f"me/push/{made['id']}/"), 404, "not_found")
    ok(ana.http.delete(f"me/webhooks/{made['id']}"), 204)
    assert listed(ana) == deliver() == []


def test_bad_input_names_its_field_and_makes_nothing(ana, listener, names):
    names["inside.test"] = ["127.0.0.2"]
    for field, value in [
        ("url", "example.org"),
        ("url", "https://inside.test/"),
        ("url", "https://unknown.test/"),
        ("url", f"https://{'a' * 70}.test/"),
        ("events", []),
        ("events", ["your_turn", "gossip"]),
        ("format", "push"),
    ]:
        response = ana.post("me/webhooks/", **{"url": listener.url(), field: value})
        [named] = refused(response, 400, "invalid")["errors"]
        assert named.startswith(field)
    assert not Receiver.objects.exists()


def test_a_look_up_that_hangs_is_given_up(ana, listener, monkeypatch):
    monkeypatch.setattr(guard, "look_up", lambda url: Future())
    monkeypatch.setattr(receivers, "LOOK_UP_SECONDS", 0.01)
    problem = refused(ana.post("me/webhooks/", url=listener.url()), 400, "invalid")
    assert "in time" in problem["detail"]
    with receivers._look_up_slot(), receivers._look_up_slot():
        refused(ana.post("me/webhooks/", url=listener.url()), 503, "unavailable")


def test_a_repeat_with_its_key_makes_nothing_more(ana, ben, listener, hook, deliver):
    made = hook(ana, key="one")
    assert hook(ana, key="one") == made != hook(ben, key="one")
    refused(ana.post("me/webhooks/", "one", url=listener.url()), 422, "idempotency_key_reused")
    for _ in range(2):
        ok(ana.post(f"me/webhooks/{made['id']}/test/", "one"), 202)
    assert len(deliver()) == len(listed(ana)) == 1


def test_the_caps(ana, listener, hook, settings):
    settings.LIMITS = "webhooks=1, test_receiver=1/1h, push_subscriptions=2"
    test = f"me/webhooks/{hook(ana)['id']}/test/"
    refused(ana.post("me/webhooks/", url=listener.url()), 409, "too_many_webhooks")
    ok(ana.post(test), 202)
    refused(ana.post(test), 429, "rate_limited")
    for name in "abcc":
        ok(
            ana.post("me/push/", endpoint=listener.url(f"/{name}"), keys=Phone().keys, name=name),
            201,
        )
    assert [each["name"] for each in listed(ana, "me/push/")] == ["c", "b"]


def test_a_webhook_ends_with_its_named_token_but_not_with_a_login(clock, ana, ben, hook, deliver):
    (revoked, token_id), (expiring, _) = with_named_token(ana), with_named_token(ana, days=1)
    hook(revoked, "/revoked"), hook(expiring, "/expired"), hook(ana, "/login")
    ok(ana.http.delete(f"me/tokens/{token_id}/"), 204)
    clock.advance(days=1)
    assert len(listed(ana)) == 1
    ok(ana.post("auth/logout/"), 204)
    ben.create(invite=["ana"])
    assert [arrival.path for arrival in deliver()] == ["/login"]


def test_a_new_password_and_deletion_end_everything(ana, ben, listener, hook, deliver):
    for player in (ana, ben):
        ok(player.post(f"me/webhooks/{hook(player)['id']}/test/"), 202)
        ok(player.post("me/push/", endpoint=listener.url(), keys=Phone().keys), 201)
    ben.create(invite=["ana"])
    ok(ben.http.request("DELETE", "me/", json={"password": PASSWORD}), 204)
    assert set(Delivery.objects.values_list("receiver", flat=True)) == set(
        ana.user.receivers.values_list("id", flat=True)
    )
    ok(ana.post("me/password/", password=PASSWORD, new_password="another long one"), 204)
    assert (Receiver.objects.count(), deliver()) == (0, [])
