"""`me/webhooks/` and `me/push/`."""

from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils.translation import gettext as _
from rest_framework.request import Request

from accounts import players
from accounts.api.base import AccountView
from accounts.digests import digest
from accounts.models.receiver import Receiver
from accounts.notify import receivers, shapes
from config.api.endpoint import endpoint, reply
from config.api.idempotency import KEYED, sent_key
from config.api.paging import PageQuery, paginate
from config.api.problems import Problem
from config.api.schema.operations import page_of


class ReceiverView(AccountView):
    @property
    def key(self) -> str:
        request = self.request._request
        sent = sent_key(request)
        return sent and digest(f"{request.path_info} {sent}")

    def webhook(self, id: int) -> Receiver:
        missing = _("You have no such webhook. GET /api/v1/me/webhooks/ lists them.")
        return _one(receivers.webhooks(self.user), id, missing)

    def subscription(self, id: int) -> Receiver:
        missing = _("You have no such subscription. GET /api/v1/me/push/ lists them.")
        return _one(receivers.subscriptions(self.user), id, missing)

    def test(self, receiver: Receiver) -> HttpResponse:
        delivery = receivers.send_test(receiver, self.key)
        return reply(receivers.describe_delivery(delivery, self.user.language), 202)

    def deliveries(self, receiver: Receiver) -> HttpResponse:
        page, next_ = paginate(self.request, self.query, receiver.deliveries.all(), "-id")
        results = [receivers.describe_delivery(each, self.user.language) for each in page]
        return reply({"results": results, "next": next_})


class ReceiversView(ReceiverView):
    """A list of receivers, which a suspended player may read but not add to."""

    @property
    def open_to_suspended(self) -> bool:  # type: ignore[override]
        return self.request.method == "GET"


class WebhooksView(ReceiversView):
    @endpoint(
        "list_webhooks",
        "Your webhooks, newest first",
        query=PageQuery,
        replies={200: page_of(shapes.Webhook)},
        scope="notify",
    )
    def get(self, request: Request) -> HttpResponse:
        """Includes those that were switched off for failing. Secrets are not shown."""
        page, next_ = paginate(request, self.query, receivers.webhooks(self.user), "-id")
        return reply({"results": list(map(receivers.describe_webhook, page)), "next": next_})

    @endpoint(
        "create_webhook",
        "Be told of invitations, turns and results at a URL",
        body=shapes.WebhookRequest,
        headers=KEYED,
        replies={201: shapes.NewWebhook},
        refuses="guest too_many_webhooks idempotency_key_reused",
        scope="notify",
        example={"url": "https://example.org/eights", "events": ["your_turn", "game_over"]},
    )
    def post(self, request: Request) -> HttpResponse:
        """A `standard` webhook is sent at once, and signed as Standard Webhooks 1.0 says.
        `discord` and `slack` send a sentence and a link, and of a turn only once it has waited.

        A webhook made with a named token ends with that token. A new password ends them all.
        """
        players.refuse_guest(self.user, _("A guest has no webhooks. Keep your account first."))
        webhook = receivers.add_webhook(self.user, self.credential, self.key, **self.body)
        return reply(receivers.describe_webhook(webhook) | {"secret": webhook.secret}, 201)


class WebhookView(ReceiverView):
    open_to_suspended = True

    @endpoint(
        "delete_webhook",
        "Delete a webhook",
        replies={204: None},
        refuses="not_found",
        scope="notify",
    )
    def delete(self, request: Request, id: int) -> HttpResponse:
        """Deliveries that are still waiting are not sent."""
        self.webhook(id).delete()
        return reply()


class WebhookTestView(ReceiverView):
    @endpoint(
        "test_webhook",
        "Send a test to a webhook",
        headers=KEYED,
        replies={202: shapes.NotificationDelivery},
        refuses="not_found",
        scope="notify",
    )
    def post(self, request: Request, id: int) -> HttpResponse:
        """Queues a delivery of type `test`, which is tried once: read its outcome among the
        webhook's deliveries. If it arrives, a webhook that was switched off is switched on.
        """
        return self.test(self.webhook(id))


class WebhookDeliveriesView(ReceiverView):
    @endpoint(
        "list_webhook_deliveries",
        "A webhook's recent deliveries, newest first",
        query=PageQuery,
        replies={200: page_of(shapes.NotificationDelivery)},
        refuses="not_found",
        scope="notify",
    )
    def get(self, request: Request, id: int) -> HttpResponse:
        """Each has the outcome of its last attempt. The newest 100 are kept for a week."""
        return self.deliveries(self.webhook(id))


class PushKeyView(ReceiverView):
    @endpoint("get_push_key", "The server's key for Web Push", replies={200: shapes.PushServerKey})
    def get(self, request: Request) -> HttpResponse:
        """Give it to `pushManager.subscribe`, and send the subscription to `POST me/push/`."""
        from accounts.notify import push

        return reply({"public_key": push.public_key()})


class SubscriptionsView(ReceiversView):
    @endpoint(
        "list_push_subscriptions",
        "The browsers that get your notifications, newest first",
        query=PageQuery,
        replies={200: page_of(shapes.PushSubscription)},
    )
    def get(self, request: Request) -> HttpResponse:
        """A browser finds its own by `endpoint`. One that its push service has ended is gone."""
        page, next_ = paginate(request, self.query, receivers.subscriptions(self.user), "-id")
        return reply({"results": list(map(receivers.describe_subscription, page)), "next": next_})

    @endpoint(
        "create_push_subscription",
        "Get notifications in a browser",
        body=shapes.PushRequest,
        headers=KEYED,
        replies={201: shapes.PushSubscription},
        refuses="idempotency_key_reused",
        example={
            "endpoint": "https://example.org/push/4f2a",
            "keys": {
                "p256dh": "BGofBQNZ79x1U8HgYMk54hHse7A8E_Xf_-FUvmCB7CGA"
                "SCfG--CNmOoY4mXtpp1_jYaGf_3lMo1o7MgGvjgq1qk",
                "auth": "q0P3vJ9xk2Lw7eYh1sTbNg",
            },
            "name": "My phone",
        },
    )
    def post(self, request: Request) -> HttpResponse:
        """Replaces your subscription with the same `endpoint`, or at the cap your oldest. It ends
        with the token that made it. Each push holds the JSON `{title, body, url}`.
        """
        self.body.pop("expirationTime", None)
        made = receivers.subscribe(self.user, self.credential, self.key, **self.body)
        return reply(receivers.describe_subscription(made), 201)


class SubscriptionView(ReceiverView):
    open_to_suspended = True

    @endpoint(
        "delete_push_subscription",
        "Stop notifications in a browser",
        replies={204: None},
        refuses="not_found",
    )
    def delete(self, request: Request, id: int) -> HttpResponse:
        """The server sends it nothing more, whether or not the browser unsubscribes."""
        self.subscription(id).delete()
        return reply()


class SubscriptionTestView(ReceiverView):
    @endpoint(
        "test_push_subscription",
        "Send a test to a browser",
        headers=KEYED,
        replies={202: shapes.NotificationDelivery},
        refuses="not_found",
    )
    def post(self, request: Request, id: int) -> HttpResponse:
        """Queues a push that is tried once. Its outcome is among the subscription's deliveries."""
        return self.test(self.subscription(id))


class SubscriptionDeliveriesView(ReceiverView):
    @endpoint(
        "list_push_deliveries",
        "A browser's recent pushes, newest first",
        query=PageQuery,
        replies={200: page_of(shapes.NotificationDelivery)},
        refuses="not_found",
    )
    def get(self, request: Request, id: int) -> HttpResponse:
        """`delivered` means that the push service took it, not that the browser showed it."""
        return self.deliveries(self.subscription(id))


def _one(own: QuerySet[Receiver], id: int, missing: str) -> Receiver:
    if found := own.filter(id=id).first():
        return found
    raise Problem("not_found", missing)
