from functools import partial
from unittest.mock import patch

import pytest
from django.test import Client

from accounts.auth.hashers import Argon2Hasher
from accounts.models import Token, User
from accounts.sanctions import services as sanctions
from tests.accounts.steps import (
    ELSEWHERE,
    HOME,
    NEW_PASSWORD,
    PASSWORD,
    at_once,
    call,
    later,
    log_in,
    member,
    refusal,
    works,
)


def admin_login(name, password=PASSWORD, address=HOME):
    browser = Client(REMOTE_ADDR=address)
    form = {"username": name, "password": password, "next": "/admin/"}
    return browser, browser.post("/admin/login/", form)


def test_login_ignores_the_case_of_the_name_and_a_stale_token():
    member("Ana")
    body = log_in(" ANA ", token="long-dead").json()
    assert body["username"] == "Ana"
    assert works(body["token"])


def test_logout_kills_that_token_alone():
    ana, second = member(), log_in().json()["token"]
    assert call("POST", "auth/logout/", ana.token).status_code == 204
    assert not works(ana.token)
    assert works(second)


def test_a_password_keeps_its_spaces_but_not_the_spelling_of_its_accents():
    call("POST", "accounts/", username="ana", password=" caf\u00e9 au lait ")
    assert log_in(password="caf\u00e9 au lait").status_code == 401
    assert log_in(password=" cafe\u0301 au lait ").status_code == 200


@pytest.mark.parametrize("stranger", ["nobody", "not a name\n"])
def test_an_unknown_name_is_answered_like_a_wrong_password(stranger):
    member()
    known = [log_in("ana", "wrong") for _ in range(11)]
    with patch.object(Argon2Hasher, "encode", return_value="") as hashing:
        unknown = [log_in(stranger, "wrong") for _ in range(11)]
    assert hashing.call_count == 10
    assert [reply.json() for reply in unknown] == [reply.json() for reply in known]
    assert refusal(known[0]) == (401, "bad_credentials")


def test_guessing_stops_the_guesser_for_a_while_and_never_the_owner():
    member()
    for number in range(10):
        assert log_in("Ana" + " " * number, "wrong", address=ELSEWHERE).status_code == 401
    stopped = log_in(address=ELSEWHERE, headers={"X-Forwarded-For": "203.0.113.9"})
    assert refusal(stopped) == (429, "rate_limited")
    assert 800 < int(stopped["Retry-After"]) <= 900
    assert log_in(address=HOME).status_code == 200
    with later(minutes=15):
        assert log_in(address=ELSEWHERE).status_code == 200


def test_a_right_password_neither_uses_up_guesses_nor_gives_them_back(settings):
    settings.LIMITS = "wrong_password=2/1h"
    member()
    tries = ["wrong", PASSWORD, PASSWORD, PASSWORD, "wrong", "wrong"]
    assert [log_in(password=one).status_code for one in tries] == [401, 200, 200, 200, 401, 429]


def test_a_stopped_guesser_does_not_use_up_the_logins_of_a_shared_address(settings):
    settings.LIMITS = "wrong_password=2/1h, login=3/1h"
    member("ben")
    for _ in range(6):
        log_in("ana", "wrong")
    assert log_in("ben").status_code == 200
    assert refusal(log_in("cleo")) == (429, "rate_limited")


@pytest.mark.django_db(transaction=True)
def test_guesses_in_parallel_cannot_pass_the_limit(real_hashes):
    member()
    replies = at_once([partial(log_in, password=f"guess {number}") for number in range(20)])
    assert sorted(reply.status_code for reply in replies) == [401] * 10 + [429] * 10


def test_a_login_that_overlaps_a_change_of_password_gets_no_token():
    ana = member()

    def changed_meanwhile(user, password):
        ana.set_password(NEW_PASSWORD)
        ana.save()
        return True

    with patch.object(User, "check_password", changed_meanwhile):
        assert refusal(log_in()) == (401, "bad_credentials")
    assert not Token.objects.exists()


def test_the_admins_login_shares_the_limit():
    member("mod", is_staff=True)
    for _ in range(5):
        log_in("mod", "wrong", address=ELSEWHERE)
        admin_login("mod", "wrong", ELSEWHERE)
    _, page = admin_login("mod", address=ELSEWHERE)
    assert page.status_code == 200
    assert "Too many wrong passwords" in page.text
    assert admin_login("MOD")[1].status_code == 302


def test_suspended_staff_lose_their_session_and_cannot_get_another():
    root = member("root", is_staff=True, is_superuser=True)
    browser, _ = admin_login("root")
    assert browser.get("/admin/").status_code == 200
    sanctions.suspend(root, None, "Abuse")
    assert browser.get("/admin/").status_code == 302
    assert admin_login("root")[1].status_code == 200
