from tests.routes.callers import EVERYONE, accounts, even_suspended, everyone, seated
from tests.support.players import PASSWORD

NEW_PASSWORD = "another long password"

API = {
    "GET server/": EVERYONE,
    "POST accounts/": (everyone(201), {"username": "newcomer", "password": PASSWORD}),
    "POST auth/login/": (EVERYONE, {"username": "other", "password": PASSWORD}),
    "POST guests/": (everyone(201), {"display_name": "Zoë"}),
    "POST guests/renew/": everyone(204),
    "POST auth/login-link/": (everyone(202), {"username": "other"}),
    "POST auth/login-link/check/": (everyone(400), {"token": "x"}),
    "POST auth/login-link/confirm/": (everyone(400), {"token": "x"}),
    "POST me/login-link/": (401, 201, 201, 403, 403),
    "POST me/claim/": (accounts(409), {"username": "kept", "password": PASSWORD}),
    "POST auth/logout/": even_suspended(204),
    "POST auth/password-reset/": (everyone(202), {"username": "other"}),
    "POST auth/password-reset/check/": (everyone(400), {"token": "x"}),
    "POST auth/password-reset/confirm/": (everyone(400), {"token": "x", "password": PASSWORD}),
    "POST auth/confirm-email/": (everyone(400), {"token": "x"}),
    "POST auth/unsubscribe/": (everyone(400), {"token": "x"}),
    "GET auth/unsubscribe/one-click/?token={unsubscribe}": everyone(302),
    "POST auth/unsubscribe/one-click/?token={unsubscribe}": EVERYONE,
    "GET me/": accounts(200),
    "PATCH me/": (accounts(200), {"notify": {"your_turn": False}}),
    "DELETE me/": (even_suspended(204), {"password": PASSWORD}),
    "POST me/password/": (accounts(204), {"password": PASSWORD, "new_password": NEW_PASSWORD}),
    "POST me/resend-confirmation/": accounts(202),
    "GET me/tokens/": accounts(200),
    "POST me/tokens/": (accounts(201), {"name": "script"}),
    "DELETE me/tokens/{token}/": seated(204),
    "GET me/blocks/": accounts(200),
    "POST me/blocks/": (accounts(201), {"username": "other"}),
    "DELETE me/blocks/other/": accounts(204),
}
