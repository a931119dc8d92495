import pytest
from django.core.management import call_command

from accounts.auth import passwords
from accounts.models import User
from accounts.sanctions import names
from tests.accounts.steps import (
    HOME,
    call,
    faulty_fields,
    follow,
    later,
    log_in,
    member,
    refusal,
    visitor,
    works,
)
from tests.support.players import PASSWORD, ok

OURS = {"Origin": "http://testserver", "Host": "testserver"}
THEIRS = OURS | {"Origin": "https://example.org"}


def arrive(name="Бабушка Зоя", **more):
    return call("POST", "guests/", display_name=name, **more)


def guest():
    return ok(arrive(), 201)["token"]


def claim(token, username="zoya", password=PASSWORD):
    return call("POST", "me/claim/", token, username=username, password=password)


def post(browser, route, headers=OURS, **body):
    return browser.post(f"/api/v1/{route}", body, "application/json", headers=headers)


def test_a_name_is_enough():
    login = ok(arrive(), 201)
    me = ok(call("GET", "me/", login["token"]))
    assert (me["display_name"], me["guest"], me["has_password"]) == ("Бабушка Зоя", True, False)
    assert me["username"] == login["username"] != ok(arrive(), 201)["username"]
    assert refusal(log_in(me["username"], "!")) == (401, "bad_credentials")
    assert faulty_fields(arrive(" ")) == faulty_fields(arrive("a\u202eb")) == ["display_name"]


@pytest.mark.parametrize(("name", "value"), [("REGISTRATION", "closed"), ("GUESTS", False)])
def test_a_server_may_take_none(settings, name, value):
    assert ok(call("GET", "server/"))["guests"]
    setattr(settings, name, value)
    assert refusal(arrive()) == (403, "registration_closed")
    assert not ok(call("GET", "server/"))["guests"]
    assert not User.objects.exists()


def test_guests_need_the_code_and_share_the_rate_on_registering(settings):
    settings.REGISTRATION, settings.REGISTRATION_CODE = "code", "hearts"
    settings.LIMITS = "register=2/1h"
    assert refusal(arrive(code="spades")) == (403, "registration_closed")
    ok(arrive(code="Hearts"), 201)
    assert refusal(arrive(code="hearts")) == (429, "rate_limited")
    assert call("POST", "accounts/", username="ana", password=PASSWORD).status_code == 429


def test_a_login_lasts_until_the_account_is_claimed():
    token = guest()
    for days in (40, 500):
        with later(days=days):
            assert works(token)
    kept = ok(claim(token))
    assert (kept["username"], kept["guest"], kept["display_name"]) == ("zoya", False, "Бабушка Зоя")
    assert works(token)
    ok(log_in("zoya"))
    assert refusal(claim(token, "another")) == (409, "not_guest")
    with later(days=31):
        assert not works(token)


def test_a_refused_claim_changes_nothing_and_a_granted_one_ends_links():
    member("ana")
    names.retire("rude")
    token = guest()
    link = ok(call("POST", "me/login-link/", token), 201)["url"]
    assert refusal(claim(token, "ANA")) == refusal(claim(token, "rude")) == (409, "username_taken")
    assert faulty_fields(claim(token, "зоя")) == ["username"]
    assert faulty_fields(claim(token, password="short")) == ["password"]
    assert ok(call("GET", "me/", token))["guest"]
    ok(claim(token))
    assert faulty_fields(follow("auth/login-link/confirm/", link)) == ["token"]


def test_an_old_login_may_add_an_address_and_delete_the_account():
    token = guest()
    with later(days=3):
        assert ok(call("PATCH", "me/", token, email="zoya@example.org"))["email"]
        assert call("DELETE", "me/", token).status_code == 204
    assert User.objects.values_list("username", "display_name").get() == (None, "")


def test_a_reset_makes_a_full_account():
    name = ok(arrive(), 201)["username"]
    follow(
        "auth/password-reset/confirm/", passwords.reset_link(User.objects.get()), password=PASSWORD
    )
    assert not ok(call("GET", "me/", ok(log_in(name))["token"]))["guest"]


def test_so_does_the_operators_changepassword(monkeypatch):
    name = ok(arrive(), 201)["username"]
    monkeypatch.setattr("getpass.getpass", lambda prompt: PASSWORD)
    call_command("changepassword", name)
    assert not ok(log_in(name))["guest"]


def test_the_cookie_gives_the_token_back_to_our_own_page_and_opens_nothing():
    browser = visitor(HOME)
    made = post(browser, "guests/", display_name="Zoë")
    cookie = made.cookies["eights_guest"]
    assert (cookie["httponly"], cookie["samesite"]) == (True, "Strict")
    with later(days=21):
        assert ok(post(browser, "guests/renew/"))["token"] == made.json()["token"]
    assert post(browser, "guests/renew/", THEIRS).status_code == 204
    assert browser.get("/api/v1/me/").status_code == 401
    call("POST", "auth/logout/", made.json()["token"])
    assert post(browser, "guests/renew/").status_code == 204


def test_only_our_own_page_replaces_the_cookie():
    member("ana")
    browser, ana = visitor(HOME), {"username": "ana", "password": PASSWORD}
    zoe = post(browser, "guests/", display_name="Zoë").json()
    post(browser, "guests/", THEIRS, display_name="Planted")
    post(browser, "auth/login/", THEIRS, **ana)
    assert ok(post(browser, "guests/renew/")) == zoe
    post(browser, "auth/login/", **ana)
    assert post(browser, "guests/renew/").status_code == 204


def test_a_second_device_gets_the_cookie_too():
    link, tablet = ok(call("POST", "me/login-link/", guest()), 201)["url"], visitor(HOME)
    login = ok(post(tablet, "auth/login-link/confirm/", token=link))
    assert ok(post(tablet, "guests/renew/")) == login
