"""Linking an identity to an account that exists, and unlinking it."""

import pytest

from accounts.mail import queue as mail_queue
from accounts.models import ProviderIdentity, User
from accounts.sanctions import services as sanctions
from tests.accounts.steps import (
    NEW_PASSWORD,
    PASSWORD,
    call,
    faulty_fields,
    later,
    member,
    refusal,
    text_of,
)
from tests.provider.steps import account, ask_to_link, link, sign_in
from tests.support.players import ok


@pytest.fixture
def ana(provider):
    return member("ana", "ana@example.org")


def test_a_linked_identity_signs_in_until_it_is_unlinked(provider, ana, settings, smtp):
    settings.REGISTRATION = "closed"
    assert ok(call("GET", "me/provider/", ana.token)) == {"linked_at": None, "lapsed": False}
    assert link(provider, ana.token) == "provider/linked"
    assert ok(call("GET", "me/provider/", ana.token))["linked_at"]
    assert account(provider)["username"] == "ana"
    assert mail_queue.send_due() == 1
    assert "linked to ana" in text_of(smtp.messages[0])
    assert refusal(call("DELETE", "me/provider/", ana.token, password="wrong"))[0] == 401
    ok(call("DELETE", "me/provider/", ana.token, password=PASSWORD), 204)
    assert sign_in(provider) == "provider/closed"


def test_a_token_alone_cannot_link(provider, ana):
    assert faulty_fields(ask_to_link(ana.token, "")[1]) == ["password"]
    assert refusal(ask_to_link(ana.token, "wrong")[1]) == (401, "bad_credentials")
    token = account(provider)["token"]
    with later(minutes=11):
        assert refusal(ask_to_link(token, "")[1]) == (403, "login_again")


def test_guests_and_staff_cannot_link(provider):
    guest = ok(call("POST", "guests/", display_name="Zoë"), 201)
    assert refusal(ask_to_link(guest["token"])[1]) == (403, "guest")
    assert refusal(ask_to_link(member("mod", is_staff=True).token)[1]) == (403, "staff")


def test_a_wish_to_link_is_for_one_browser_one_login_and_a_short_time(provider, ana):
    url = ok(ask_to_link(ana.token)[1])["url"]
    assert sign_in(provider, start=url) == "provider/interrupted"
    browser, _ = ask_to_link(ana.token)
    with later(minutes=16):
        assert sign_in(provider, browser, url) == "provider/interrupted"
    browser, _ = ask_to_link(ana.token)
    sanctions.suspend(ana, None, "Insults")
    assert sign_in(provider, browser, url) == "provider/suspended"
    sanctions.lift(ana)
    browser, _ = ask_to_link(ana.token)
    ok(call("POST", "auth/logout/", ana.token), 204)
    assert sign_in(provider, browser, url) == "provider/interrupted"
    assert (User.objects.count(), ProviderIdentity.objects.count()) == (1, 0)


def test_an_identity_has_one_account_and_an_account_one_identity(provider, ana):
    account(provider, sub="ben")
    for sub in ("first", "second"):
        assert link(provider, ana.token, sub=sub) == "provider/linked"
    assert link(provider, ana.token, sub="ben") == "provider/taken"
    assert [each.subject for each in ana.identities.all()] == ["second"]


def test_a_new_password_stops_a_linked_identity_until_it_is_linked_again(provider, ana):
    link(provider, ana.token)
    for old, new in [(PASSWORD, NEW_PASSWORD), (NEW_PASSWORD, PASSWORD)]:
        ok(call("POST", "me/password/", ana.token, password=old, new_password=new), 204)
    assert sign_in(provider) == "provider/lapsed"
    assert ok(call("GET", "me/provider/", ana.token))["lapsed"]
    link(provider, ana.token)
    assert account(provider)["username"] == "ana"


def test_the_identity_that_made_an_account_stays_its_way_in(provider):
    me = account(provider)
    assert refusal(call("DELETE", "me/provider/", me["token"])) == (409, "only_way_in")
    ok(call("POST", "me/password/", me["token"], new_password=PASSWORD), 204)
    assert account(provider)["username"] == me["username"]
