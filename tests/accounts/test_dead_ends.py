"""Where a newcomer goes wrong, the reply says what is really so."""

import pytest
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError

from accounts import links
from accounts.auth import passwords
from accounts.models import Link, User
from tests.accounts.steps import NEW_PASSWORD, call, faulty_fields, follow, log_in, member
from tests.support.players import ok, refused


@pytest.mark.parametrize(
    "typed", ["ｐａｓｓｗｏｒｄ", "ａｎａｓｔａｓｉａ", "e\u0301" * 4, "①②③④⑨⑨①⑦⑤"]
)
def test_a_password_is_judged_as_it_is_hashed(typed):
    sent = call("POST", "accounts/", username="anastasia", password=typed)
    assert faulty_fields(sent) == ["password"]
    with pytest.raises(ValidationError):  # As Django's commands ask.
        validate_password(typed, User(username="anastasia"))


def test_an_address_typed_as_a_name_gets_a_hint_whether_or_not_it_is_known():
    member(email="ana@example.org")
    for typed in ("ana@example.org", "nobody@example.org"):
        problem = refused(log_in(typed), 401, "bad_credentials")
        assert "not your e-mail address" in problem["detail"]


def test_a_used_confirmation_link_says_that_the_address_is_confirmed():
    ana = member(email="ana@example.org", email_confirmed=False)
    token = links.issue(ana, Link.Purpose.CONFIRM)
    ok(follow("auth/confirm-email/", token), 204)
    again = refused(follow("auth/confirm-email/", token), 400, "invalid")
    assert "confirmed already" in again["detail"]


def test_a_reset_link_can_be_checked_without_using_it_up():
    link = passwords.reset_link(member())
    assert ok(follow("auth/password-reset/check/", link))["username"] == "ana"
    ok(follow("auth/password-reset/confirm/", link, password=NEW_PASSWORD), 204)
    dead = refused(follow("auth/password-reset/check/", link), 400, "invalid")
    assert "Ask for a new one" in dead["detail"]
