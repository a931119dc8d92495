import pytest
import segno

from accounts.auth import login_links, tokens
from accounts.mail import queue as mail_queue
from accounts.models import Token, User
from accounts.sanctions import services as sanctions
from tests.accounts.steps import (
    NEW_PASSWORD,
    at_once,
    call,
    faulty_fields,
    follow,
    later,
    mailed_token,
    member,
    refusal,
    works,
)
from tests.support.players import PASSWORD, ok

ADDRESS = "ana@example.org"
INVITATION = "#/games/0b0e7f0a-1111-4222-8333-444455556666?invite_code=abc"


def enter(link):
    return follow("auth/login-link/confirm/", link)


def hand_on(token):
    return ok(call("POST", "me/login-link/", token), 201)["url"]


@pytest.mark.parametrize("asked", [{"email": "ANA@example.org"}, {"username": "@Ana"}])
def test_a_mailed_link_logs_in_once_and_looking_at_it_spends_nothing(smtp, asked):
    member(email=ADDRESS)
    ok(call("POST", "auth/login-link/", **asked), 202)
    link = mailed_token(smtp, "enter")
    assert call("GET", f"auth/login-link/confirm/?token={link}").status_code == 405
    assert ok(follow("auth/login-link/check/", link))["username"] == "ana"
    assert works(ok(enter(link))["token"])
    assert "used or expired" in enter(link).json()["detail"]


def test_the_reply_does_not_say_who_gets_mail(smtp):
    member("unsure", ADDRESS, email_confirmed=False)
    member("staff", "staff@example.org", is_staff=True)
    member("ben", "ben@example.org")
    names = ("nobody", "unsure", "staff", "ben")
    assert len({call("POST", "auth/login-link/", username=name).content for name in names}) == 1
    assert mail_queue.send_due() == 1
    assert smtp.messages[0]["To"] == "ben@example.org"


def test_an_inbox_gets_only_a_few(smtp):
    member(email=ADDRESS)
    for _ in range(7):
        ok(call("POST", "auth/login-link/", username="ana"), 202)
    assert mail_queue.send_due() == 5


@pytest.mark.parametrize(("route", "page"), [("login-link", "enter"), ("password-reset", "reset")])
def test_a_link_remembers_the_invitation_and_leads_nowhere_else(smtp, route, page):
    member(email=ADDRESS)
    away = call("POST", f"auth/{route}/", username="ana", next="https://example.org/#/")
    assert faulty_fields(away) == ["next"]
    call("POST", f"auth/{route}/", username="ana", next=INVITATION)
    assert ok(follow(f"auth/{route}/check/", mailed_token(smtp, page)))["next"] == INVITATION


def test_a_link_for_another_device_comes_with_its_qr_code():
    made = ok(call("POST", "me/login-link/", member().token), 201)
    drawn = tuple(bytearray(map(int, row)) for row in made["qr"])
    assert drawn == segno.make_qr(made["url"]).matrix
    with later(minutes=16):
        assert faulty_fields(enter(made["url"])) == ["token"]
    with later(minutes=14):
        assert works(ok(enter(made["url"]))["token"])


def test_named_tokens_and_staff_make_none():
    named = tokens.issue(member(), "script")[1]
    assert refusal(call("POST", "me/login-link/", named)) == (403, "insufficient_scope")
    staff = member("ben", is_staff=True)
    assert refusal(call("POST", "me/login-link/", staff.token)) == (403, "staff")


@pytest.mark.parametrize(
    "end",
    [
        lambda t: call("POST", "me/password/", t, password=PASSWORD, new_password=NEW_PASSWORD),
        lambda t: call("PATCH", "me/", t, password=PASSWORD, email=ADDRESS),
        lambda t: call("POST", "auth/logout/", t),
        lambda t: call("DELETE", "me/", t, password=PASSWORD),
        lambda t: User.objects.update(is_staff=True),
    ],
)
def test_what_ends_a_link(end):
    ana = member()
    link = hand_on(ana.token)
    end(ana.token)
    assert faulty_fields(enter(link)) == ["token"]


def test_a_reset_link_is_no_login_link(smtp):
    member(email=ADDRESS)
    call("POST", "auth/password-reset/", username="ana")
    assert faulty_fields(enter(mailed_token(smtp, "reset"))) == ["token"]


def test_a_suspension_holds():
    ana = member()
    link = hand_on(ana.token)
    sanctions.suspend(ana, None, "Cheating.")
    refused = enter(link)
    assert refusal(refused) == (403, "suspended")
    assert refusal(call("GET", "me/", refused.json()["token"])) == (403, "suspended")


@pytest.mark.django_db(transaction=True)
def test_a_link_used_twice_at_once_gives_one_login():
    link = hand_on(member().token)
    assert sorted(at_once([lambda: enter(link).status_code] * 4)) == [200, 400, 400, 400]
    assert Token.objects.count() == 2


@pytest.mark.parametrize(
    ("method", "route", "body"),
    [
        ("PATCH", "me/", {"email": ADDRESS}),
        ("POST", "me/password/", {"new_password": NEW_PASSWORD}),
        ("DELETE", "me/", {}),
    ],
)
def test_an_account_with_no_password_needs_a_recent_login(method, route, body):
    ana = member(password=None)
    named = tokens.issue(ana, "script")[1]
    assert refusal(call(method, route, named, **body)) == (403, "login_again")
    with later(minutes=11):
        handed_on = ok(enter(hand_on(ana.token)))["token"]
        twice = ok(enter(hand_on(handed_on)))["token"]
        for old in (ana.token, handed_on, twice):
            assert refusal(call(method, route, old, **body)) == (403, "login_again")
    fresh = ok(enter(login_links.url_for(ana)))["token"]
    with later(minutes=9):
        assert call(method, route, fresh, **body).status_code in (200, 204)


def test_a_recent_login_does_not_stand_in_for_a_password_that_exists():
    fresh = ok(enter(login_links.url_for(member())))["token"]
    assert faulty_fields(call("DELETE", "me/", fresh)) == ["password"]
    unproven = call("POST", "me/password/", fresh, new_password=NEW_PASSWORD)
    assert faulty_fields(unproven) == ["password"]
