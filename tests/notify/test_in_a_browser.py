"""The Notifications panel and the service worker, in Chromium."""

import json

import pytest
from playwright.sync_api import expect

from tests.notify.listener import Phone, listening
from tests.support.players import ok
from tests.support.postgres import sqlite_run
from tests.support.server import eventually
from tests.web.conftest import visit  # noqa: F401
from tests.web.visitor import PHONE

# Chromium's own would call its maker's push service.
PUSH_SERVICE = """
    const subscription = {
        ...%s,
        toJSON: () => subscription,
        unsubscribe: async () => localStorage.removeItem("subscribed"),
    };
    PushManager.prototype.getSubscription = async () => localStorage.subscribed && subscription;
    PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
        localStorage.subscribed = applicationServerKey;
        return subscription;
    };
"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
    .map(({ title, body }) => [title, body])"""
# Listing notifications while one is being shown can make Chromium forget it.
WATCH_SHOWING = """() => {
    const show = registration.showNotification.bind(registration);
    registration.showNotification = (...words) => show(...words).then(() => (self.hasShown = true));
}"""
TAP = """async () => {
    const [notification] = await registration.getNotifications();
    const tap = new NotificationEvent("notificationclick", { notification });
    tap.waitUntil = () => {};  // Only the browser's own events may wait.
    dispatchEvent(tap);
}"""
REPLACE = """(keys) => {
    PushManager.prototype.getSubscription = async () => null;
    PushManager.prototype.subscribe = async () => ({ ...keys, toJSON: () => keys });
    const change = new ExtendableEvent("pushsubscriptionchange");
    change.waitUntil = () => {};
    dispatchEvent(change);
}"""


@pytest.fixture
def server(new_site):
    return new_site(EIGHTS_WEBHOOK_NETWORKS="127.0.0.1").serve()


@sqlite_run
def test_a_push_is_shown_and_a_webhook_is_tested(server, visit):  # noqa: F811
    ana, ben = server.player("ana"), server.player("ben")
    with listening() as listener:
        visitor = visit(ben, PHONE, permissions=["notifications"])
        tools = visitor.context.new_cdp_session(visitor.page)
        is_pushed_an_invitation(visitor, tools, listener, ana, ben)
        visitor.page.evaluate("caches.delete('push').then(() => { location.hash = '#/' })")
        visitor.page.reload()
        eventually(lambda: visitor.page.evaluate("caches.match('/subscription').then(Boolean)"))
        visitor.go("settings")
        renews_a_replaced_subscription(visitor, listener, ben)
        assert tools.send("Page.getAppManifest")["errors"] == []
        faults = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
        manages_a_webhook(visitor, listener)
    visitor.button("Log out").click()
    eventually(lambda: visitor.page.evaluate("!localStorage.subscribed"))
    assert visitor.page.evaluate("caches.keys()") == []


def is_pushed_an_invitation(visitor, tools, listener, ana, ben):
    page, phone, registrations = visitor.page, Phone(), []
    subscription = {"endpoint": listener.url("/push"), "keys": phone.keys}
    page.add_init_script(PUSH_SERVICE % json.dumps(subscription))
    tools.on("ServiceWorker.workerRegistrationUpdated", registrations.append)
    tools.send("ServiceWorker.enable")
    visitor.go("settings").button("Turn on in this browser").click()
    visitor.confirm("Turn on")
    visitor.sees("this browser", ".notify-receiver")
    assert page.evaluate("localStorage.subscribed") == ok(ben.get("me/push/key/"))["public_key"]

    game = ana.create(invite=["ben"])
    [push] = eventually(lambda: listener.at("/push"))
    registered = registrations[-1]["registrations"][0]["registrationId"]
    message = {"registrationId": registered, "data": json.dumps(phone.read(push))}
    worker = visitor.context.service_workers[0]
    worker.evaluate(WATCH_SHOWING)
    tools.send("ServiceWorker.deliverPushMessage", message | {"origin": visitor.url})
    eventually(lambda: worker.evaluate("self.hasShown"))
    [(title, body)] = eventually(lambda: page.evaluate(SHOWN))
    assert title == "ana invites you to Crazy Eights"
    assert body.startswith("ana is holding a seat for you at a table of 4. The game goes to 100")
    visitor.context.service_workers[0].evaluate(TAP)
    expect(page).to_have_url(f"{visitor.url}/#/games/{game['id']}")


def renews_a_replaced_subscription(visitor, listener, ben):
    [before] = ok(ben.get("me/push/"))["results"]
    replaced = {"endpoint": listener.url("/replaced"), "keys": Phone().keys}
    visitor.context.service_workers[0].evaluate(REPLACE, replaced)

    def held():
        rows = ok(ben.get("me/push/"))["results"]
        return [(row["endpoint"], row["events"], row["name"]) for row in rows]

    eventually(lambda: held() == [(replaced["endpoint"], before["events"], before["name"])])


def manages_a_webhook(visitor, listener):
    visitor.go("settings").button("Add a webhook").click()
    visitor.field("Webhook address").fill(listener.url("/hook"))
    visitor.confirm("Add")
    assert visitor.field("The secret").input_value().startswith("whsec_")
    visitor.confirm("Close")
    name = f"A program at 127.0.0.1:{listener.server_port}"
    listener.replies["/hook"] = 410
    visitor.button(f"Test: {name}").click()
    visitor.sees("The test failed. It answered 410 Gone.", "#toasts")
    visitor.sees("switched off")
    visitor.check_access()
    remove = visitor.button(f"Remove: {name}").element_handle()
    visitor.button(f"Recent: {name}").click()
    visitor.sees("It answered 410 Gone.", "dialog")
    visitor.confirm("Close")
    expect(visitor.page.locator(".notify-receiver [aria-busy]")).to_have_count(0)
    remove.click()  # The same button still, or a click that began on it would be lost.
    visitor.confirm("Remove")
    expect(visitor.button(f"Test: {name}")).to_have_count(0)


def test_a_secret_outlasts_its_dialog_and_twins_are_told_apart(server, visit):  # noqa: F811
    player = server.player()
    with listening() as listener:
        ok(player.post("me/webhooks/", url=listener.url("/home")), 201)
        visitor = visit(player, PHONE).go("settings")
        visitor.button("Add a webhook").click()
        visitor.field("Webhook address").fill(listener.url("/work"))
        with visitor.holding("**/me/webhooks/") as sent:
            visitor.button("Add").click()
            sent()
            visitor.button("Close").click()
        assert visitor.field("The secret").input_value().startswith("whsec_")
        for end in ("…home", "…work"):
            visitor.sees(end)
        visitor.button("Close").click()
        visitor.check_access()
