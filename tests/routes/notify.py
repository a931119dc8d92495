from accounts.models.receiver import Receiver
from tests.routes.callers import EVERYONE, accounts, even_suspended, seated

# Nothing is looked up for an address that is no URL.
API = {
    "GET me/webhooks/": even_suspended(200),
    "POST me/webhooks/": (accounts(400), {"url": "nowhere"}),
    "DELETE me/webhooks/{webhook}/": (401, 404, 204, 404, 404),
    "POST me/webhooks/{webhook}/test/": seated(202),
    "GET me/webhooks/{webhook}/deliveries/": seated(200),
    "GET me/push/": even_suspended(200),
    "POST me/push/": (accounts(400), {"endpoint": "nowhere"}),
    "GET me/push/key/": accounts(200),
    "DELETE me/push/{subscription}/": (401, 404, 204, 404, 404),
    "POST me/push/{subscription}/test/": seated(202),
    "GET me/push/{subscription}/deliveries/": seated(200),
}
PAGES = {"GET /manifest.webmanifest/": EVERYONE, "GET /service-worker.js/": EVERYONE}


def prepare(people, blanks):
    def make(format):
        owner = people["seated"].user
        return Receiver.objects.create(user=owner, format=format, url="nowhere", events=[]).pk

    return {"webhook": make("standard"), "subscription": make("push")}
