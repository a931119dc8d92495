import base64
import re
from io import StringIO
from types import SimpleNamespace

import pytest
from django.core.management import call_command
from django.test import Client
from django_otp.oath import totp

from accounts.auth import passwords
from accounts.models import AuditEntry, RecoveryCode
from tests.moderation.desk import text
from tests.support.players import PASSWORD, local_client

PAGE = "/admin/second-factor/"


def logged_in(password=PASSWORD):
    client = Client()
    assert (
        client.post("/admin/login/", {"username": "mod", "password": password}).status_code == 302
    )
    return client


def is_in(client):
    return client.get("/admin/games/game/").status_code == 200


def key_on(page):
    return base64.b32decode(re.search(r"this key: (\w+)", text(page))[1])


def code(key, steps_ahead=0):
    return f"{totp(key, drift=steps_ahead):06}"


def codes_on(page):
    return re.findall(r"<li><code>([\w-]+)<", page.content.decode())


@pytest.fixture(autouse=True)
def _codes_follow_the_clock(clock, monkeypatch):
    """A step that ended between making a code and checking it would be stored as drift."""
    stopped = SimpleNamespace(time=lambda: clock.now.timestamp())
    clock.advance(seconds=31 - stopped.time() % 30)
    monkeypatch.setattr("django_otp.oath.time", stopped.time)
    monkeypatch.setattr("django_otp.plugins.otp_totp.models.time", stopped)


@pytest.fixture
def enrolled(mod, clock):
    """The session that enrolled, the app's key, the code that it used, and the recovery codes."""
    client = logged_in()
    page = client.get(PAGE)
    assert b"<svg" in page.content
    used = code(key_on(page))
    return client, key_on(page), used, codes_on(client.post(PAGE, {"code": used}))


def test_the_password_alone_opens_no_page(mod, enrolled, clock):
    first, key, used, _ = enrolled
    assert is_in(first)
    assert mod.get("games/game/")["Location"].startswith(PAGE)  # Opened before the enrolment.
    client = logged_in()
    for path in ("", "games/", "accounts/user/", "password_change/", "nothing/"):
        assert client.post(f"/admin/{path}")["Location"].startswith(PAGE)
    assert "this key" not in text(client.get(PAGE))
    assert "was used before" in text(client.post(PAGE, {"code": used, "do": "remove"}))
    assert "Too many wrong codes" in text(client.post(PAGE, {"code": code(key, 1)}))
    clock.advance(seconds=2)
    fresh = code(key, 1)
    passed = client.post(f"{PAGE}?next=/admin/games/report/", {"code": f"{fresh[:3]} {fresh[3:]}"})
    assert passed["Location"] == "/admin/games/report/"
    assert is_in(client)


def test_recovery_codes_are_kept_as_digests_and_work_once(enrolled, clock):
    first, _, _, codes = enrolled
    assert len(set(codes)) == 10
    assert codes[0].replace("-", "") not in str(list(RecoveryCode.objects.values()))
    for works in (True, False):
        client = logged_in()
        client.post(PAGE, {"code": codes[0].upper()})
        assert is_in(client) == works
    clock.advance(seconds=2)
    assert "9 recovery codes left" in text(first.get(PAGE))
    newer = codes_on(first.post(PAGE, {"code": codes[1], "do": "codes"}))
    assert first.post(PAGE, {"code": codes[2], "do": "remove"}).status_code == 400
    clock.advance(seconds=2)
    first.post(PAGE, {"code": newer[0], "do": "remove"})
    assert is_in(logged_in())


def test_a_password_reset_does_not_get_round_it_but_the_operator_can(mod, enrolled):
    body = {"token": passwords.reset_link(mod.user), "password": "a new and long one"}
    assert local_client().post("auth/password-reset/confirm/", json=body).is_success
    client = logged_in(body["password"])
    assert not is_in(client)
    for words in ("is removed", "Nothing changed"):
        call_command("reset_second_factor", "MOD", stdout=(out := StringIO()))
        assert words in out.getvalue()
    assert is_in(client)
    assert AuditEntry.objects.get(action="remove_second_factor").actor is None


def test_where_it_is_required_staff_must_enrol_first(mod, settings, clock):
    settings.ADMIN_2FA = "required"
    early, client = logged_in(), logged_in()
    noted = key_on(early.get(PAGE))
    assert not is_in(client)
    key = key_on(client.get(PAGE))
    assert key != noted
    assert key_on(client.post(PAGE, {"code": "wrong"})) == key
    assert not is_in(client)
    clock.advance(seconds=2)
    client.post(PAGE, {"code": code(key)})
    assert is_in(client)
    assert early.post("/admin/logout/").status_code == 200
