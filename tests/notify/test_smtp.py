"""Mail servers as operators have them: TLS, a login, quotas."""

import os
import ssl
from pathlib import Path

import certifi
import pytest
import trustme
from django.core.exceptions import ImproperlyConfigured
from django.test import override_settings
from django.utils import timezone

from accounts import outbox
from accounts.mail import addresses
from accounts.mail import queue as mail_queue
from accounts.mail.authorities import tls_context
from accounts.models import Letter
from config.api.problems import Problem
from config.email_url import settings_from
from tests.support.smtp import smtp_server

PASSWORD = "a/b#c?d@e:f+[g"


@pytest.fixture
def letter(player):
    user = player("ana", email="ana@example.org", email_confirmed=True).user
    outbox.post(mail_queue.RESET, [user.pk], {})


@pytest.fixture
def certificate(tmp_path, monkeypatch):
    """Gives a server's context for a name, from an authority that SSL_CERT_FILE names."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))

    def issue(name="127.0.0.1"):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert(name).configure_cert(context)
        return context

    return issue


def send(server, scheme, password=PASSWORD):
    url = f"{scheme}://me@example.org:{password}@127.0.0.1:{server.port}"
    with override_settings(**settings_from(url)):
        return mail_queue.send_due()


@pytest.mark.parametrize(
    ("scheme", "offer"),
    [
        ("smtp", "starttls"),
        ("smtp+tls", "starttls"),
        ("smtp+ssl", "tls"),
        ("smtp+insecure", "starttls"),
    ],
)
def test_the_password_goes_whole_and_only_over_tls(letter, certificate, scheme, offer):
    with smtp_server(**{offer: certificate()}) as server:
        assert send(server, scheme) == 1
    assert server.logins == [("me@example.org", PASSWORD, True)]


@pytest.mark.parametrize(("scheme", "name"), [("smtp", "other.test"), ("smtp+tls", None)])
def test_no_password_goes_to_a_server_that_cannot_prove_itself(letter, certificate, scheme, name):
    with smtp_server(starttls=name and certificate(name)) as server:
        assert send(server, scheme) == 0
    assert (server.logins, Letter.objects.count()) == ([], 1)


@pytest.mark.parametrize("password", [PASSWORD, "grüße"])
def test_without_tls_a_password_goes_only_if_the_scheme_says_so(letter, caplog, password):
    with smtp_server() as server:
        assert (send(server, "smtp", password), server.logins) == (0, [])
        assert "smtp+insecure://" in caplog.text
        Letter.objects.update(due_at=timezone.now())
        assert send(server, "smtp+insecure", password) == 1
    assert server.logins == [("me@example.org", password, False)]
    assert password not in caplog.text


@pytest.mark.parametrize("excluded", ["PLAIN", "LOGIN"])
def test_a_password_in_any_script_logs_in(letter, certificate, excluded):
    with smtp_server(starttls=certificate(), auth_exclude_mechanism=[excluded]) as server:
        assert send(server, "smtp+tls", "grüße пароль") == 1
    assert server.logins == [("me@example.org", "grüße пароль", True)]


def test_the_log_never_has_the_text_that_an_error_holds(letter, monkeypatch, caplog):
    secret = "hunter2-ü"
    monkeypatch.setitem(mail_queue.composers, mail_queue.RESET, lambda *_: secret.encode("ascii"))
    assert mail_queue.send_due() == 0
    assert "UnicodeEncodeError" in caplog.text
    assert "hunter2" not in caplog.text


def test_an_authority_of_ones_own_adds_to_the_public_ones(certificate):
    public = ssl.create_default_context(cafile=certifi.where()).get_ca_certs(True)
    own = ssl.PEM_cert_to_DER_cert(Path(os.environ["SSL_CERT_FILE"]).read_text())
    assert set(tls_context().get_ca_certs(True)) >= {own, *public}


def test_a_wrong_password_keeps_the_letter_and_logs_why(letter, certificate, caplog):
    with smtp_server(starttls=certificate()) as server:
        assert (send(server, "smtp+tls", "wrong"), Letter.objects.count()) == (0, 1)
    assert "SMTPAuthenticationError: (535" in caplog.text


@pytest.mark.parametrize(
    ("stage", "reply", "kept"),
    [
        ("data", "550 5.4.5 Daily user sending limit exceeded", True),
        ("recipient", "554 5.7.1 <ana@example.org>: Relay access denied", True),
        ("recipient", "550 relay not permitted", True),
        (
            "recipient",
            "550 5.1.0 <eights@example.org>: Sender address rejected: User unknown",
            True,
        ),
        ("recipient", "550 5.1.1 <ana@example.org>: Recipient address rejected", False),
        ("recipient", "550 Unrouteable address", False),
    ],
)
def test_only_a_missing_mailbox_drops_a_letter(letter, caplog, stage, reply, kept):
    with smtp_server() as server, override_settings(**server.settings):
        if stage == "data":
            server.data_refusal = reply
        else:
            server.refusals["ana@example.org"] = reply
        assert (mail_queue.send_due(), Letter.objects.exists()) == (0, kept)
    [logged] = [record.getMessage() for record in caplog.records if record.name == "eights.mail"]
    assert all(word in logged for word in reply.split() if "@" not in word)
    assert "@" not in logged


def test_what_each_url_means():
    def meaning(url):
        read = settings_from(url)
        names = ("PORT", "USE_TLS", "USE_SSL", "HOST_PASSWORD")
        return tuple(read[f"EMAIL_{name}"] for name in names)

    assert meaning("smtp://mail.test") == (25, False, False, "")
    assert meaning("smtps://u:a%2Fb%25@mail.test") == (587, True, False, "a/b%")
    assert meaning("smtp://u:p@[::1]:587/?EMAIL_USE_TLS=1") == (587, True, False, "p")
    for url in (
        "smtps://u:p@mail.test:465",
        "smtp://u:p@mail.test:465",
        "smtp+ssl://u:p@mail.test",
    ):
        assert meaning(url) == (465, False, True, "p")
    for url in ("mail.test", "smtp://u:hunter2@", "smtp://u:hunter2@mail.test:x", "filemail://x"):
        with pytest.raises(ImproperlyConfigured) as refusal:
            settings_from(url)
        assert "hunter2" not in str(refusal.value)


def test_a_domain_stays_the_one_that_was_typed():
    assert addresses.clean("ana@Straße.example") == "ana@xn--strae-oqa.example"
    assert addresses.clean("ana@ｅｘａｍｐｌｅ。org") == "ana@example.org"
    assert addresses.clean("ana@ab--c.example") == "ana@ab--c.example"
    with pytest.raises(Problem):
        addresses.clean("ana@a\u200db.example")
