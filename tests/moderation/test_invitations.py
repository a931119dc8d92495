"""An administrator invites one person to a closed server."""

import re

import pytest

from accounts.housekeeping import purge
from accounts.models import ServerInvitation, User
from accounts.sanctions import names
from tests.accounts.steps import PASSWORD, at_once, call, later, refusal
from tests.moderation.desk import last_audit, text
from tests.support.players import ok

PAGE = "accounts/serverinvitation/"
CLOSED = (403, "registration_closed")


@pytest.fixture
def link(root, settings):
    settings.REGISTRATION = "closed"
    return re.search(r"http\S+/#/invited/\w+", text(root.post(f"{PAGE}add/", "A <b>friend")))[0]


def register(code, name="zoe"):
    return call("POST", "accounts/", username=name, password=PASSWORD, code=code)


@pytest.mark.parametrize("registration", ["closed", "code"])
def test_it_makes_one_account_and_the_log_says_which(root, link, settings, registration):
    settings.REGISTRATION, settings.REGISTRATION_CODE = registration, "whist"
    subject, code = f"invitation:{ServerInvitation.objects.get().pk}", link.rpartition("/")[2]
    assert last_audit() == (root.user, "invite", None, subject, "A <b>friend")
    assert "A <b>friend" in root.read(PAGE) and code not in root.read(PAGE)
    ok(call("POST", "auth/invitation/check/", code=link), 204)
    names.retire("rude")
    assert refusal(register(code, "rude")) == (409, "username_taken")
    ok(register(f" {code.upper()} "), 201)
    assert last_audit() == (root.user, "admit", User.objects.named("zoe"), subject, "A <b>friend")
    assert refusal(register(code, "yan")) == CLOSED
    assert refusal(call("POST", "auth/invitation/check/", code=link)) == CLOSED
    assert "No invitation is waiting" in root.read(PAGE)
    assert "Admitted by invitation" in root.read("accounts/auditentry/")


def test_the_newcomer_may_be_a_guest(link):
    ok(call("POST", "guests/", display_name="Zoë", code=link), 201)
    assert refusal(call("POST", "guests/", display_name="Yan", code=link)) == CLOSED


@pytest.mark.django_db(transaction=True)
def test_used_twice_at_once_it_makes_one_account(link):
    replies = at_once([lambda name=name: register(link, name) for name in ("zoe", "yan", "xia")])
    assert sorted(reply.status_code for reply in replies) == [201, 403, 403]
    assert User.objects.filter(is_staff=False).count() == 1


def test_it_ends_with_time_and_with_its_makers_rights(link):
    with later(days=7):
        assert refusal(register(link)) == CLOSED
    User.objects.update(is_superuser=False)
    assert refusal(register(link)) == CLOSED
    with later(days=7):
        purge()
    assert not ServerInvitation.objects.exists()


def test_it_can_be_withdrawn(root, link):
    page = f"{PAGE}{ServerInvitation.objects.get().pk}/withdraw/"
    root.do(page)
    assert last_audit()[1] == "withdraw_invitation"
    assert refusal(register(link)) == CLOSED
    root.is_refused(page, 409, "used or withdrawn")


def test_guesses_count_towards_the_rate_and_the_clubs_code_opens_no_closed_server(link, settings):
    settings.RATE_LIMITS, settings.LIMITS = True, "register=2/1h"
    settings.REGISTRATION_CODE = "whist"
    assert refusal(register("whist")) == refusal(register(link[:-1])) == CLOSED
    assert refusal(register(link)) == (429, "rate_limited")
