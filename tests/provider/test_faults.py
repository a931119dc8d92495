"""A provider that is down or wrong, and a browser that comes back wrongly, make no account."""

import json
import re
import socket
import time
from base64 import urlsafe_b64encode
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from joserfc import jwt
from joserfc.jwk import OctKey, RSAKey

from accounts.models import User
from accounts.provider import client
from accounts.provider.failures import Reason
from config.server import dispatch
from tests.accounts.steps import HOME, visitor
from tests.provider.stand_in import CLIENT_ID, CLIENT_SECRET, DISCOVERY, key, running, signed
from tests.provider.steps import CALLBACK, START, page, sign_in
from tests.support.decks import SAMPLE
from tests.support.players import ok, seat_all
from tests.support.server import eventually


def fails(ending, reason):
    assert ending == f"provider/{reason}"
    assert not User.objects.exists()


@pytest.mark.parametrize(
    ("claims", "reason", "logged"),
    [
        ({"exp": 1_000_000_000}, "expired_token", "expired"),
        ({"exp": None}, "bad_token", "missing exp"),
        ({"aud": "payroll"}, "wrong_audience", "aud"),
        ({"aud": None}, "wrong_audience", "aud"),
        ({"aud": [CLIENT_ID, "payroll"], "azp": "payroll"}, "wrong_audience", "another client"),
        ({"nonce": "an earlier one"}, "wrong_nonce", "nonce"),
        ({"nonce": None}, "wrong_nonce", "nonce"),
        ({"iss": "https://other.example"}, "bad_token", "iss"),
        ({"nbf": 9_000_000_000}, "bad_token", "nbf"),
        *(({"sub": sub}, "bad_token", "sub") for sub in (None, "", 7, "a\0b", "x" * 256)),
    ],
)
def test_a_token_with_a_wrong_claim(provider, caplog, claims, reason, logged):
    fails(sign_in(provider, **claims), reason)
    assert logged in caplog.text


def unsigned(claims):
    parts = (json.dumps(part).encode() for part in ({"alg": "none"}, claims))
    return "".join(f"{urlsafe_b64encode(part).decode().rstrip('=')}." for part in parts)


def test_a_token_that_the_providers_key_did_not_sign(provider):
    namesake = RSAKey.import_key(key("second").as_dict(private=True) | {"kid": "first"})
    shared = OctKey.import_key(CLIENT_SECRET)
    for provider.sign in (
        lambda claims: signed(claims, namesake),
        lambda claims: signed(claims, key("second")),
        lambda claims: jwt.encode({"alg": "HS256", "kid": "first"}, claims, shared),
        unsigned,
        *(lambda _, given=given: given for given in (None, "not.a.token", 7, ["x"])),
    ):
        fails(sign_in(provider), "bad_token")


def test_what_is_unusual_but_right_is_taken(provider):
    provider.key = key("second")
    provider.sign = lambda claims: signed(claims, key("second"), tenant="x" * 2000)
    provider.about["token_endpoint_auth_methods_supported"] = ["client_secret_post"]
    provider.about["issuer"] += "/"
    claims = {"iss": provider.about["issuer"], "aud": ["payroll", CLIENT_ID], "azp": CLIENT_ID}
    assert sign_in(provider, iat=int(time.time()) + 30, **claims).startswith("enter/")


@pytest.mark.parametrize("path", [DISCOVERY, "/token", "/jwks", "/userinfo"])
def test_a_reply_that_is_of_no_use(provider, path):
    for given, reason in [
        ((503, b"<h1>Down</h1>"), "unreachable"),
        ((200, b"<h1>Welcome</h1>"), "misconfigured"),
        ((200, []), "misconfigured"),
        ((200, {"padding": "x" * 2**20}), "misconfigured"),
        ((200, {}), "misconfigured" if path == DISCOVERY else "bad_token"),
    ]:
        provider.replies[path] = given
        fails(sign_in(provider), reason)


def test_a_provider_that_is_down_or_silent(provider, settings, monkeypatch):
    monkeypatch.setattr(client, "TIMEOUT_SECONDS", 0.05)
    provider.awake.clear()
    fails(sign_in(provider), "unreachable")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings.OIDC = settings.OIDC._replace(issuer=f"http://127.0.0.1:{deaf.getsockname()[1]}")
        fails(sign_in(provider), "unreachable")


def test_wrong_settings_are_named_in_the_log(provider, settings, caplog):
    settings.OIDC = settings.OIDC._replace(client_secret="mistyped")
    fails(sign_in(provider), "misconfigured")
    provider.about["authorization_endpoint"] = "http://login.example/"
    fails(sign_in(provider), "misconfigured")
    provider.about["issuer"] = "https://other.example"
    fails(sign_in(provider), "misconfigured")
    assert re.search("invalid_client.*no https address.*EIGHTS_OIDC_ISSUER", caplog.text, re.S)
    assert "mistyped" not in caplog.text


@pytest.mark.parametrize(
    ("error", "reason"),
    [("access_denied", "declined"), ("server_error", "unreachable"), ("a\nb", "misconfigured")],
)
def test_coming_back_with_an_error(provider, caplog, error, reason):
    browser = visitor(HOME)
    state = provider.approve(browser.get(START)["Location"])["state"]
    fails(page(browser.get(CALLBACK, {"state": state, "error": error})), reason)
    assert "a\nb" not in caplog.text


def test_only_the_browser_that_began_can_finish_and_only_once(provider):
    browser, other = visitor(HOME), visitor(HOME)
    back = provider.approve(browser.get(START)["Location"])
    fails(page(other.get(CALLBACK, back)), "interrupted")
    own = provider.approve(other.get(START)["Location"])
    for state in (back["state"], "é", ""):
        fails(page(other.get(CALLBACK, back | {"state": state})), "interrupted")
    assert "/token" not in provider.calls
    # With its own state, another browser still lacks the verifier.
    fails(page(other.get(CALLBACK, own | {"code": back["code"]})), "interrupted")
    back = provider.approve(browser.get(START)["Location"])
    assert page(browser.get(CALLBACK, back)).startswith("enter/")
    assert page(browser.get(CALLBACK, back)) == "provider/interrupted"


def test_the_web_client_has_words_for_each_reason():
    source = (Path(__file__).parents[2] / "games/static/web/provider/outcome.js").read_text()
    assert set(re.findall(r"^  (\w+):", source, re.M)) == set(Reason)


def test_a_provider_that_hangs_holds_up_nothing_else(new_site):
    with running() as provider, ThreadPoolExecutor(8) as browsers:
        server = new_site(
            EIGHTS_OIDC_ISSUER=provider.issuer,
            EIGHTS_OIDC_CLIENT_ID=CLIENT_ID,
            EIGHTS_OIDC_CLIENT_SECRET=CLIENT_SECRET,
        ).serve("--workers", "1", "--no-worker")
        ana, ben = server.player(), server.player()
        game = seat_all([ana, ben], visibility="private", decks=[SAMPLE])
        provider.awake.clear()
        waiting = [browsers.submit(server.client().get, "auth/provider/start") for _ in range(8)]
        eventually(lambda: len(provider.calls) >= dispatch.PROVIDER_THREADS)
        ben.move(game, "play", "5H")
        ok(ana.get("me/"))
        provider.awake.set()
        # Had those waited for a thread, they would have got one only when a call timed out.
        for each in waiting:
            assert each.result().headers["Location"].startswith(provider.issuer)
