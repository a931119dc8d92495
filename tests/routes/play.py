from datetime import timedelta

from django.utils import timezone

from tests.routes.callers import accounts, everyone, seated

API = {
    "GET me/stream/": accounts(200),
    "POST me/away/": (accounts(200), {"until": str(timezone.now() + timedelta(days=2))}),
    "GET me/away/": accounts(200),
    "GET games/{waiting}/preview/": everyone(404),
    "DELETE me/away/": accounts(204),
    "GET games/": accounts(200),
    "POST games/": accounts(201),
    "GET games/{live}/": seated(200),
    "POST games/{live}/moves/": (seated(201), {"action": "draw"}),
    "GET games/{live}/log/": seated(200),
    "GET games/{live}/stream/": seated(200),
    "GET games/{live}/seen/": seated(200),
    "POST games/{live}/seen/": (seated(200), {"seq": 1}),
    "GET games/{live}/chat/": seated(200),
    "POST games/{live}/chat/": (seated(201), {"text": "Hello"}),
    "POST games/{live}/autoplay/": (seated(200), {"mode": "forced"}),
    "PUT games/{live}/plan/": (seated(200), {"round": 1, "cards": []}),
    "DELETE games/{live}/plan/": seated(204),
    "GET games/{live}/plan/offer/": seated(200),
    "POST games/{live}/resign/": seated(200),
    "POST games/{waiting}/join/": seated(200),
    "POST games/{waiting}/leave/": seated(204),
    "POST games/{waiting}/start/": seated(200),
    "POST games/{waiting}/invitations/": (seated(200), {"username": "other"}),
    "DELETE games/{waiting}/seats/1/": seated(200),
    "POST games/{over}/rematch/": seated(201),
}
