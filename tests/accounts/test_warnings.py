"""The mail that tells an owner of a new password or address, and a server that has no mail."""

import logging

import pytest

from accounts.auth import passwords, tokens
from accounts.mail import queue as mail_queue
from accounts.models import Letter, Link, Receiver
from tests.accounts.steps import NEW_PASSWORD, PASSWORD, call, follow, member, text_of


@pytest.fixture
def ana():
    return member(email="ana@example.org")


def change(user):
    call("POST", "me/password/", user.token, password=PASSWORD, new_password=NEW_PASSWORD)


def reset(user):
    follow("auth/password-reset/confirm/", passwords.reset_link(user), password=NEW_PASSWORD)


def save(user):
    user.set_password(NEW_PASSWORD)
    user.save()


def warning(smtp):
    mail_queue.send_due()
    [message] = smtp.to("ana@example.org")
    return text_of(message)


@pytest.mark.parametrize(("way", "logins"), [(change, 1), (reset, 2), (save, 2)])
def test_a_new_password_is_told_with_all_that_it_ended(ana, smtp, way, logins):
    for name, days in [("", 1), ("bot", 1), ("other", 1), ("expired", -1)]:
        tokens.issue(ana, name, days)
    for format_ in ("discord", "standard", "slack", "push"):
        Receiver.objects.create(user=ana, format=format_, events=[])
    way(ana)
    ended = [line for line in warning(smtp).splitlines() if line.startswith("- ")]
    assert ended == [
        f"- Logins: {logins}",
        "- Named tokens: 2",
        "- Webhooks: 3",
        "- Browsers with push notifications: 1",
    ]


def test_a_new_password_that_ended_nothing_says_so(ana, smtp):
    change(ana)
    assert "No login, token, webhook or push notification ended" in warning(smtp)


@pytest.mark.parametrize(("new", "words"), [("eve@example.org", "replaced"), ("", "removed")])
def test_the_old_address_is_told_of_a_change(ana, smtp, new, words):
    call("PATCH", "me/", ana.token, email=new, password=PASSWORD)
    text = warning(smtp)
    assert words in text
    assert "eve@" not in text


def test_changing_the_address_next_does_not_divert_the_warning(ana, smtp):
    change(ana)
    call("PATCH", "me/", ana.token, email="eve@example.org", password=NEW_PASSWORD)
    mail_queue.send_due()
    assert {message["Subject"] for message in smtp.to("ana@example.org")} == {
        "Your Crazy Eights password was changed",
        "Your Crazy Eights address was changed",
    }


def test_no_warning_goes_to_an_unconfirmed_address_or_follows_a_refusal(ana):
    change(member("ben", "ben@example.org", email_confirmed=False))
    call("PATCH", "me/", ana.token, email="", password="wrong")
    assert not Letter.objects.exists()


def test_a_server_without_mail_logs_no_link_and_promises_none(ana, settings, caplog):
    call("POST", "auth/password-reset/", username="ana")  # Queued while there was mail.
    settings.SENDS_MAIL, settings.EMAIL_BACKEND = False, "accounts.mail.backends.LogBackend"
    caplog.set_level(logging.INFO)
    assert call("GET", "server/").json()["mail"] is False
    ben = call("POST", "accounts/", username="ben", password=PASSWORD, email="b@example.org").json()
    for reply in (
        call("POST", "auth/password-reset/", username="ana"),
        call("POST", "me/resend-confirmation/", ben["token"]),
    ):
        assert (reply.status_code, "sends no mail" in reply.json()["detail"]) == (202, True)
    change(ana)
    assert (mail_queue.send_due(), Letter.objects.count(), Link.objects.count()) == (0, 1, 0)
    assert "/#/" not in caplog.text
