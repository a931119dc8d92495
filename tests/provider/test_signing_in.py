"""Who gets an account through the provider, and what it is called."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.auth import invitations
from accounts.housekeeping import purge
from accounts.models import BarredIdentity, ProviderIdentity, Token, User
from accounts.sanctions import names
from accounts.sanctions import services as sanctions
from tests.accounts.steps import (
    HOME,
    PASSWORD,
    at_once,
    call,
    later,
    member,
    refusal,
    visitor,
)
from tests.provider.steps import ANA, CALLBACK, START, account, enter, sign_in
from tests.support.players import ok


def test_a_server_with_no_provider_says_so(db):
    assert ok(call("GET", "server/"))["provider"] is None
    assert refusal(visitor(HOME).get(START)) == (404, "not_found")
    assert refusal(visitor(HOME).get(CALLBACK)) == (404, "not_found")


def test_the_first_sign_in_makes_the_account_and_the_next_finds_it(provider, settings):
    shown = {"name": "Office", "url": settings.PUBLIC_URL + START}
    assert ok(call("GET", "server/"))["provider"] == shown
    me = account(provider, **ANA)
    assert (me["username"], me["display_name"]) == ("Ana-Sa", "Ana Sá")
    assert (me["email"], me["email_confirmed"]) == ("ana@example.org", True)
    assert not (me["guest"] or me["has_password"])
    settings.REGISTRATION = "closed"
    assert account(provider, name="Ana Lima")["username"] == "Ana-Sa"


@pytest.mark.parametrize(
    ("page", "language"), [("/", "fr"), ("/?language=ru", "ru"), ("/?language=en", "en")]
)
def test_the_account_starts_in_the_language_of_the_page(provider, page, language):
    browser = visitor(HOME)
    browser.defaults["HTTP_ACCEPT_LANGUAGE"] = "fr-CA"
    browser.get(page)
    assert account(provider, browser=browser, **ANA)["language"] == language


def test_the_cookie_is_out_of_reach_of_scripts_and_other_sites(provider, settings):
    settings.SESSION_COOKIE_SECURE = True
    cookie = visitor(HOME).get(START).cookies["__Host-eights_sign_in"]
    assert cookie["secure"] and cookie["httponly"] and cookie["samesite"] == "Lax"


def test_neither_an_address_nor_another_issuers_subject_finds_an_account(provider):
    owner = member("ana", "ana@example.org")
    owner.identities.create(issuer="https://earlier.example", subject="1")
    first, second = (account(provider, sub=sub, **ANA)["username"] for sub in "12")
    assert len({"ana", first, second}) == 3


def test_what_the_token_lacks_comes_from_userinfo(provider):
    provider.user_info = {"email": "ana@example.org"}
    assert account(provider, sub="1", email_verified=True)["email"] is None
    provider.user_info = ANA
    assert account(provider, sub="2")["email"] == "ana@example.org"


@pytest.mark.parametrize(
    ("claims", "username", "display_name"),
    [
        ({"preferred_username": "a.lima", "name": "Ana"}, "a-lima", "Ana"),
        ({"preferred_username": "ana@example.org", "name": "Ana Lima"}, "Ana-Lima", "Ana Lima"),
        ({"name": "ana@example.org"}, "player-", None),
        ({"name": "Анна"}, "player-", "Анна"),
        ({"name": "\u202eana", "preferred_username": ["x"]}, "ana", None),
        ({"name": "x" * 99}, "x" * 23, None),
        ({"preferred_username": "TAKEN"}, "TAKEN-", None),
        ({"preferred_username": "Retired"}, "Retired-", None),
    ],
)
def test_names(provider, claims, username, display_name):
    member("taken")
    names.retire("retired")
    me = account(provider, **claims)
    assert (me["username"].rstrip("0123456789"), me["display_name"]) == (username, display_name)


@pytest.mark.parametrize("registration", ["closed", "code"])
def test_who_may_register_while_registration_is_not_open(provider, settings, registration):
    settings.REGISTRATION = registration
    cases = [
        ("", "ana@example.org", True, False),
        ("example.org", "ana@Example.ORG", True, True),
        ("example.org", "ana@example.org", "true", True),
        ("example.org", "ana@example.org", False, False),
        ("example.org", "ana@example.org", "false", False),
        ("example.org", "ana@example.org", None, False),
        ("example.org", "ana@mail.example.org", True, False),
        ("example.org", "ana@example.org@other.example", True, False),
        ("example.org", None, True, False),
        ("*", "ana@other.example", True, True),
        ("*", "ana@other.example", None, True),
        ("*", "ana@other.example", False, False),
    ]
    for sub, (domains, email, verified, admitted) in enumerate(cases):
        settings.OIDC = settings.OIDC._replace(domains=frozenset(domains.split()))
        ending = sign_in(provider, sub=str(sub), email=email, email_verified=verified)
        assert ending.startswith("enter/" if admitted else "provider/closed"), cases[sub]
    assert User.objects.count() == sum(case[-1] for case in cases)


def test_an_administrators_invitation_lets_one_person_in(provider, settings):
    settings.REGISTRATION = "closed"
    code = invitations.issue(member("root", is_superuser=True), "A friend").rpartition("/")[2]
    start = f"{START}?invitation={code}"
    assert account(provider, start=start, **ANA)["username"] == "Ana-Sa"
    assert sign_in(provider, start=start, sub="2") == "provider/spent_invitation"


def test_the_rates_hold(provider, settings):
    settings.LIMITS = "register=2/1h"
    ok(call("POST", "accounts/", username="ben", password=PASSWORD), 201)
    account(provider, sub="1")
    assert sign_in(provider, sub="2") == "provider/rate_limited"
    account(provider, sub="1")
    settings.LIMITS, provider.calls[:] = "provider=6/1h", []
    assert (sign_in(provider), provider.calls) == ("provider/rate_limited", [])


@pytest.mark.django_db(transaction=True)
def test_two_first_sign_ins_at_once_make_one_account(provider):
    endings = at_once([lambda: sign_in(provider, **ANA)] * 3)
    assert [ok(enter(ending))["username"] for ending in endings] == ["Ana-Sa"] * 3
    assert User.objects.count() == 1


def test_staff_cannot_sign_in(provider):
    account(provider)
    User.objects.update(is_staff=True)
    assert sign_in(provider) == "provider/staff"


def test_a_suspension_holds_and_outlasts_the_account(provider):
    account(provider)
    sanctions.suspend(User.objects.get(), timezone.now() + timedelta(days=1), "Insults")
    refused = enter(sign_in(provider))
    assert refusal(refused) == (403, "suspended")
    ok(call("DELETE", "me/", refused.json()["token"]), 204)
    purge()
    assert sign_in(provider) == "provider/suspended"
    with later(days=2):
        account(provider)
        purge()
    assert not BarredIdentity.objects.exists()


def test_the_identity_is_exported_and_goes_with_the_account(provider):
    token = account(provider, sub="employee 7")["token"]
    [identity] = ok(call("GET", "me/export/", token))["identities"]
    assert (identity["issuer"], identity["subject"]) == (provider.issuer, "employee 7")
    Token.objects.update(created_at=timezone.now() - timedelta(minutes=11))
    assert refusal(call("DELETE", "me/", token)) == (403, "login_again")
    ok(call("DELETE", "me/", account(provider, sub="employee 7")["token"]), 204)
    assert not (ProviderIdentity.objects.exists() or BarredIdentity.objects.exists())
