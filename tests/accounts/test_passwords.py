import re
from functools import partial
from unittest.mock import patch

import pytest
from django.conf import settings as configured
from django.db import connection
from django.test import Client
from django.urls import resolve

from accounts.auth import passwords, tokens
from accounts.auth.hashers import Argon2Hasher
from accounts.mail import queue as mail_queue
from accounts.models import Letter, Link
from accounts.sanctions import services as sanctions
from config.api.endpoint import declared
from tests.accounts.steps import (
    ELSEWHERE,
    NEW_PASSWORD,
    PASSWORD,
    at_once,
    call,
    faulty_fields,
    follow,
    later,
    log_in,
    mailed_token,
    member,
    refusal,
    token_in,
    works,
)


@pytest.fixture
def ana():
    return member(email="Ana@example.org")


def change(user, password=PASSWORD, new_password=NEW_PASSWORD):
    return call("POST", "me/password/", user.token, password=password, new_password=new_password)


def ask(**whom):
    return call("POST", "auth/password-reset/", **whom)


def reset(token, password=NEW_PASSWORD):
    return follow("auth/password-reset/confirm/", token, password=password)


def test_a_change_kills_the_other_tokens_and_any_reset_link(ana):
    others = [tokens.issue(ana)[1], tokens.issue(ana, "bot")[1]]
    link, ben = passwords.reset_link(ana), member("ben")
    assert change(ana).status_code == 204
    assert [works(token) for token in (ana.token, ben.token, *others)] == [True, True, False, False]
    assert faulty_fields(reset(link)) == ["token"]
    assert (log_in().status_code, log_in(password=NEW_PASSWORD).status_code) == (401, 200)


def test_a_change_needs_the_old_password_and_a_good_new_one(ana):
    assert refusal(change(ana, password="wrong")) == (401, "bad_credentials")
    assert faulty_fields(change(ana, new_password="qwerty123")) == ["new_password"]
    assert log_in().status_code == 200


def test_a_stolen_token_gives_no_extra_guesses(ana, settings):
    settings.LIMITS = "wrong_password=2/1h"
    log_in(password="wrong")
    assert [change(ana, password="wrong").status_code for _ in range(2)] == [401, 429]


def test_a_change_in_the_admin_kills_the_tokens_too():
    mod, browser = member("mod", is_staff=True), Client()
    browser.force_login(mod)
    assert works(mod.token)
    form = {"old_password": PASSWORD, "new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
    assert browser.post("/admin/password_change/", form).status_code == 302
    assert not works(mod.token)
    assert browser.get("/admin/").status_code == 200
    assert log_in("mod", NEW_PASSWORD).status_code == 200


def test_a_stolen_admin_session_gives_no_extra_guesses(settings):
    settings.LIMITS = "wrong_password=1/1h"
    mod, browser = member("mod", is_staff=True), Client()
    browser.force_login(mod)
    for guess, words in (("wrong", "not your current password"), (PASSWORD, "Too many wrong")):
        form = {"old_password": guess, "new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
        assert words in browser.post("/admin/password_change/", form).text
    assert works(mod.token)


def test_a_password_saved_by_django_kills_the_tokens(ana):
    ana.set_password(NEW_PASSWORD)
    ana.save()
    assert not works(ana.token)


@pytest.mark.parametrize("whom", [{"email": " ana@EXAMPLE.org "}, {"username": "ANA"}])
def test_a_reset_by_mail_works_once_and_kills_every_token(ana, smtp, settings, whom):
    assert ask(**whom).status_code == 202
    token = mailed_token(smtp, "reset")
    assert smtp.messages[0].recipients == ["Ana@example.org"]
    assert token != Link.objects.get().digest
    settings.SECRET_KEY = "the key of another process"
    assert reset(token).status_code == 204
    assert not works(ana.token)
    assert log_in(password=NEW_PASSWORD).status_code == 200
    assert faulty_fields(reset(token, "yet another phrase")) == ["token"]


def test_the_reply_is_the_same_whoever_is_asked_for(ana, smtp):
    member("ben")
    member("cleo", email="cleo@example.org", email_confirmed=False)
    asked = [ask(username=name) for name in ("ana", "ben", "cleo", "nobody")]
    asked += [ask(email=f"{name}@example.org") for name in ("cleo", "nobody")]
    assert len({(reply.status_code, reply.content) for reply in asked}) == 1
    mail_queue.send_due()
    assert [message.recipients for message in smtp.messages] == [[ana.email]]


@pytest.mark.parametrize("whom", [{}, {"email": ""}, {"email": "a@b.org", "username": "ana"}])
def test_a_reset_needs_exactly_one_of_name_and_address(whom):
    assert faulty_fields(ask(**whom)) == ["body"]


def test_each_account_at_an_address_gets_a_link_of_its_own(ana, smtp):
    member("anas_bot", email=ana.email)
    ask(email=ana.email)
    assert mail_queue.send_due() == 2
    for message in smtp.messages:
        assert reset(token_in(message, "reset")).status_code == 204
    assert {log_in(name, NEW_PASSWORD).status_code for name in ("ana", "anas_bot")} == {200}


def test_strangers_can_neither_flood_the_owner_nor_spoil_their_link(ana, smtp):
    assert {ask(email=ana.email, address=f"203.0.113.{n}").status_code for n in range(20)} == {202}
    assert mail_queue.send_due() == 5
    first, *_, last = [token_in(message, "reset") for message in smtp.messages]
    assert reset(first).status_code == 204
    assert faulty_fields(reset(last)) == ["token"]
    ask(email=ana.email)
    assert Letter.objects.filter(kind=mail_queue.RESET).count() == 1


def test_asking_is_limited_by_address(settings):
    settings.LIMITS = "reset=2/1h"
    assert [ask(username=f"name{n}").status_code for n in range(3)] == [202, 202, 429]
    assert ask(username="name3", address=ELSEWHERE).status_code == 202


def test_an_administrators_link_needs_no_address_and_survives_a_weak_password():
    link = passwords.reset_link(member())
    assert link.startswith(f"{configured.PUBLIC_URL}/#/reset/")
    assert faulty_fields(reset(link, "short")) == ["password"]
    assert reset(link).status_code == 204
    assert not Letter.objects.exists()


def test_a_link_dies_after_a_day_or_with_the_address(ana):
    link = passwords.reset_link(ana)
    with later(hours=24):
        assert faulty_fields(reset(link)) == ["token"]
    call("PATCH", "me/", ana.token, email="new@example.org", password=PASSWORD)
    assert faulty_fields(reset(link)) == ["token"]


def test_a_confirmation_link_resets_nothing(smtp):
    call("POST", "accounts/", username="ana", password=PASSWORD, email="ana@example.org")
    assert faulty_fields(reset(mailed_token(smtp, "confirm"))) == ["token"]


def test_a_reset_forgives_wrong_guesses_but_not_a_suspension(ana, settings):
    settings.LIMITS = "wrong_password=1/1h"
    log_in(password="was it this")
    sanctions.suspend(ana, None, "Abuse")
    reset(passwords.reset_link(ana))
    assert refusal(log_in(password=NEW_PASSWORD)) == (403, "suspended")


@pytest.mark.django_db(transaction=True)
def test_of_two_links_used_three_times_each_at_once_one_use_counts(ana, real_hashes):
    links = [passwords.reset_link(ana), passwords.reset_link(ana)] * 3
    replies = at_once([partial(reset, link, f"{PASSWORD} {n}") for n, link in enumerate(links)])
    statuses = [reply.status_code for reply in replies]
    assert sorted(statuses) == [204] + [400] * 5
    assert log_in(password=f"{PASSWORD} {statuses.index(204)}").status_code == 200


@pytest.mark.django_db(transaction=True)
def test_hashes_run_outside_transactions_and_on_the_routes_set_apart(ana):
    in_transaction = []

    def watched(real):
        def hashing(*args):
            in_transaction.append(connection.in_atomic_block)
            return real(*args)

        return hashing

    requests = [
        lambda: call("POST", "accounts/", username="ben", password=PASSWORD),
        lambda: log_in("nobody"),
        log_in,
        lambda: Client().post("/admin/login/", {"username": "ana", "password": PASSWORD}),
        lambda: call("PATCH", "me/", ana.token, email="", password=PASSWORD),
        lambda: call("DELETE", "me/", ana.token, password="wrong"),
        lambda: change(ana),
        lambda: reset(passwords.reset_link(tokens.find(ana.token)[0])),
    ]
    hashers = {name: watched(getattr(Argon2Hasher, name)) for name in ("encode", "verify")}
    for request in requests:
        in_transaction.clear()
        with patch.multiple(Argon2Hasher, **hashers):
            sent = request().wsgi_request
        assert set(in_transaction) == {False}, sent
        view = getattr(resolve(sent.path).func, "view_class", None)
        assert declared(getattr(view, sent.method.lower(), None)).hashes or re.fullmatch(
            configured.PASSWORD_ROUTES, f"{sent.method} {sent.path}"
        )
