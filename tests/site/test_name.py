"""EIGHTS_NAME and EIGHTS_CONTACT."""

from email import message_from_bytes, policy

import pytest
from django.core.exceptions import ImproperlyConfigured

from accounts.mail.mime import Message, as_mail
from tests.support.players import local_client, ok
from tests.system.operations.test_settings import load_settings

NAME = 'Клуб "8", <b>Ltd</b>'


@pytest.fixture
def named(settings, monkeypatch):
    monkeypatch.setenv("EIGHTS_NAME", f" {NAME}\n")
    monkeypatch.setenv("EIGHTS_CONTACT", "mailto:help@example.org")
    read = load_settings()
    for name in ("SERVER_NAME", "CONTACT", "DEFAULT_FROM_EMAIL"):
        setattr(settings, name, read[name])


def mail(user, kind):
    made = as_mail(Message("Hello", "Your move."), user, kind, "ana@example.org").message()
    return message_from_bytes(made.as_bytes(), policy=policy.default)


def test_the_api_the_page_and_the_manifest_have_the_name(named, db):
    http = local_client()
    facts = ok(http.get("server/"))
    assert (facts["name"], facts["contact"]) == (NAME, "help@example.org")
    manifest = ok(http.get("http://localhost/manifest.webmanifest/"))
    assert manifest["name"] == manifest["short_name"] == NAME
    page = http.get("http://localhost/").text
    assert page.count("Клуб &quot;8&quot;, &lt;b&gt;Ltd&lt;/b&gt;") == 3
    assert "<b>Ltd" not in page


@pytest.mark.parametrize("kind", ["", "your_turn"])
def test_every_mail_says_who_sends_it(named, ana, settings, kind):
    sent = mail(ana.user, kind)
    assert [each.display_name for each in sent["From"].addresses] == [NAME]
    assert sent["Subject"] == f"[{NAME}] Hello"
    body, foot = sent.get_content().split("\n-- \n")
    assert body == "Your move.\n"
    assert foot.startswith(f"{NAME}: {settings.PUBLIC_URL}/\nContact: help@example.org\n")
    assert ("no more mail" in foot) == bool(kind)


def test_without_them_mail_has_nothing_added(ana):
    sent = mail(ana.user, "")
    assert (sent["Subject"], sent.get_content()) == ("Hello", "Your move.\n")


@pytest.mark.parametrize("value", ["x" * 201, "a\x1b[2J", "a\u202eb"])
@pytest.mark.parametrize("name", ["EIGHTS_NAME", "EIGHTS_CONTACT"])
def test_an_unusable_one_stops_the_start(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name):
        load_settings()
