"""A browser's way to the provider and back, in this process."""

from tests.accounts.steps import HOME, call, follow, visitor
from tests.support.players import PASSWORD, ok

START, CALLBACK = "/api/v1/auth/provider/start/", "/api/v1/auth/provider/callback/"
ANA = {"name": "Ana Sá", "email": "ana@example.org", "email_verified": True}


def page(response):
    """The page of the web client that the reply leads to."""
    assert response.status_code == 302, response.content
    return response["Location"].partition("/#/")[2]


def sign_in(provider, browser=None, start=START, **claims):
    """Gives the page at which it ends."""
    browser = browser or visitor(HOME)
    away = browser.get(start)
    return page(away) or page(browser.get(CALLBACK, provider.approve(away["Location"], **claims)))


def enter(ending):
    assert ending.startswith("enter/"), ending
    return follow("auth/login-link/confirm/", ending)


def account(provider, **options):
    """Signs in, and gives `me/` with the token."""
    token = ok(enter(sign_in(provider, **options)))["token"]
    return ok(call("GET", "me/", token)) | {"token": token}


def ask_to_link(token, password=PASSWORD):
    """Gives the browser that asked, and the reply."""
    browser, headers = visitor(HOME), {"Authorization": f"Bearer {token}"}
    body = {"password": password}
    return browser, browser.post("/api/v1/me/provider/", body, "application/json", headers=headers)


def link(provider, token, **claims):
    browser, asked = ask_to_link(token)
    return sign_in(provider, browser, ok(asked)["url"], **claims)
