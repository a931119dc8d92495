import logging
import re
import shlex
from urllib.parse import urlsplit

import pytest
from django.test import Client

from accounts import outbox
from accounts.mail import queue as mail_queue
from accounts.models import User
from accounts.models.user import SWITCHES
from tests.accounts.steps import (
    PASSWORD,
    call,
    faulty_fields,
    follow,
    mailed_token,
    member,
    text_of,
)

pytestmark = pytest.mark.usefixtures("plain_letters")
HOSTILE = (
    "<b>♠</b>\r\nBcc: ben@example.org\r\n.\r\nQUIT\r\x1b[2J\x07\x85\u2028\u202e =?utf-8?q?=0A?="
)


@pytest.fixture
def ana():
    return member(email="ana@example.org")


def switched_off():
    user = User.objects.named("ana")
    return [kind for kind in SWITCHES if not getattr(user, f"notify_{kind}")]


def test_hostile_text_adds_no_header_and_no_recipient(ana, smtp):
    outbox.post("report", [ana.id], {"subject": HOSTILE, "body": HOSTILE})
    mail_queue.send_due()
    (message,) = smtp.messages
    assert (message.recipients, message["Bcc"]) == (["ana@example.org"], None)
    assert "<b>♠</b> Bcc: ben@example.org . QUIT \\x1b[2J" in message["Subject"]
    assert message["Subject"].isprintable()
    assert message.raw.isascii()
    assert text_of(message).startswith("<b>♠</b>\n")
    assert message.get_content_type() == "text/plain"
    assert "\n.\nQUIT\\r\\x1b[2J\\x07\\x85\\u2028\\u202e" in text_of(message)


def test_without_a_mail_server_the_log_has_whole_links_and_no_forged_lines(ana, settings, caplog):
    settings.EMAIL_BACKEND = "accounts.mail.backends.LogBackend"
    settings.PUBLIC_URL = f"https://{'long-' * 12}name.example.org"
    caplog.set_level(logging.INFO)
    outbox.post("report", [ana.id], {"subject": HOSTILE, "body": HOSTILE})
    assert mail_queue.send_due() == 1
    (text,) = caplog.messages
    lines = text.split("\n")[1:]
    assert lines[0] == "    To: ana@example.org"
    assert all(line.isprintable() and line[:4] in ("", "    ") for line in lines)
    link = re.search(rf"{settings.PUBLIC_URL}/#/unsubscribe/\S+", text)[0]
    assert follow("auth/unsubscribe/", link).status_code == 200


@pytest.mark.parametrize("kind", SWITCHES)
def test_the_link_in_a_mail_switches_off_that_kind_alone(ana, smtp, settings, kind):
    outbox.post(kind, [ana.id], {})
    token = mailed_token(smtp, "unsubscribe")
    settings.SECRET_KEY = "the key of another process"
    assert [follow("auth/unsubscribe/", token).json() for _ in range(2)] == [{"kind": kind}] * 2
    assert switched_off() == [kind]


def test_an_altered_or_outdated_unsubscribe_token_does_nothing(ana, smtp):
    ben = member("ben", ana.email)
    outbox.post("your_turn", [ana.id], {})
    token = mailed_token(smtp, "unsubscribe")
    forged = [
        token.replace("your_turn", "report"),
        token.replace(f"{ana.id}-", f"{ben.id}-", 1),
        *("9" * 30 + token, token[:-1], "é"),
    ]
    for one in forged:
        assert faulty_fields(follow("auth/unsubscribe/", one)) == ["token"]
    call("PATCH", "me/", ana.token, email="new@example.org", password=PASSWORD)
    assert faulty_fields(follow("auth/unsubscribe/", token)) == ["token"]
    assert switched_off() == []


@pytest.mark.parametrize(
    "form",
    [
        {"data": {"List-Unsubscribe": "One-Click"}},
        {"data": "List-Unsubscribe=One-Click", "content_type": "application/x-www-form-urlencoded"},
    ],
)
def test_one_click_unsubscribes_on_post_and_never_on_get(ana, smtp, form):
    outbox.post("game_over", [ana.id], {})
    token = mailed_token(smtp, "unsubscribe")
    message = smtp.messages[0]
    assert message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    url = urlsplit(re.search(rb"List-Unsubscribe: <(\S+)>\r\n", message.raw)[1].decode())
    route, provider = f"{url.path}?{url.query}", Client(enforce_csrf_checks=True)
    assert provider.get(route)["Location"] == f"/#/unsubscribe/{token}"
    assert switched_off() == []
    assert provider.post(route, **form).status_code == 200
    assert switched_off() == ["game_over"]
    assert faulty_fields(provider.post(url.path, **form)) == ["token"]


@pytest.mark.parametrize("kind", [mail_queue.CONFIRM, mail_queue.RESET, "invitation"])
def test_the_curl_command_in_a_mail_works(smtp, kind):
    ana = member(email="ana@example.org", email_confirmed=kind != mail_queue.CONFIRM)
    outbox.post(kind, [ana.id], {})
    mail_queue.send_due()
    (message,) = smtp.messages
    command = re.search(r"^curl .*", text_of(message), re.MULTILINE)[0]
    _, url, _, body = shlex.split(command.replace("...", PASSWORD))
    response = Client().post(urlsplit(url).path, body, "application/x-www-form-urlencoded")
    assert response.status_code in (200, 204)
    assert ("List-Unsubscribe" in message) == (kind == "invitation")
