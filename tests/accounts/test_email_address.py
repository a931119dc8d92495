import pytest

from accounts.mail import queue as mail_queue
from accounts.models import Letter, User
from tests.accounts.steps import (
    PASSWORD,
    call,
    faulty_fields,
    follow,
    later,
    mailed_token,
    member,
    refusal,
    token_in,
)


def me(user):
    return call("GET", "me/", user.token).json()


def set_email(user, email, password=PASSWORD):
    return call("PATCH", "me/", user.token, email=email, password=password)


def confirm(token):
    return follow("auth/confirm-email/", token)


def resend(user):
    return call("POST", "me/resend-confirmation/", user.token)


def test_me_for_a_new_account():
    shown = me(member())
    assert (shown["email"], shown["email_confirmed"], shown["muted_until"]) == (None, False, None)
    kinds = ("invitation", "your_turn", "clock_low", "game_over", "report")
    kinds += ("declined", "timed_out", "chat", "tournament", "announcement", "club", "club_table")
    assert shown["notify"] == dict.fromkeys(kinds, True)
    assert shown["limits"]["open_games"] == 100
    assert shown["limits"]["rates"]["chat"] == {"most": 30, "seconds": 60}


def test_an_address_given_on_registering_is_confirmed_by_its_link(smtp):
    call("POST", "accounts/", username="ana", password=PASSWORD, email="ana@example.org")
    token = mailed_token(smtp, "confirm")
    assert not User.objects.get().email_confirmed
    with later(hours=72):
        assert faulty_fields(confirm(token)) == ["token"]
    assert confirm(token).status_code == 204
    assert User.objects.get().email_confirmed
    assert faulty_fields(confirm(token)) == ["token"]


def test_changing_or_removing_the_address_needs_the_password():
    ana = member(email="ana@example.org")
    for email in ("thief@example.org", ""):
        assert faulty_fields(set_email(ana, email, None)) == ["password"]
        assert refusal(set_email(ana, email, "wrong")) == (401, "bad_credentials")
    assert set_email(ana, "ana@example.org", None).json()["email_confirmed"] is True
    assert set_email(ana, "").json() == me(ana)
    assert (me(ana)["email"], me(ana)["email_confirmed"]) == (None, False)
    assert Letter.objects.get().to == "ana@example.org"


def test_a_link_for_one_address_does_not_confirm_the_next(smtp):
    ana = member(email="old@example.org")
    assert set_email(ana, "mine@example.org").json()["email_confirmed"] is False
    Letter.objects.filter(to="old@example.org").delete()
    token = mailed_token(smtp, "confirm")
    set_email(ana, "someone.else@example.org")
    assert faulty_fields(confirm(token)) == ["token"]
    assert confirm(mailed_token(smtp, "confirm")).status_code == 204
    recipients = [message.recipients for message in smtp.messages]
    assert recipients == [["mine@example.org"], ["someone.else@example.org"]]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        (" Ana.O'Neil+cards@Example.ORG\n", "Ana.O'Neil+cards@example.org"),
        ("ana@bücher.example", "ana@xn--bcher-kva.example"),
    ],
)
def test_an_address_as_people_type_it_gets_its_mail(smtp, typed, kept):
    assert set_email(member(), typed).json()["email"] == kept
    mail_queue.send_due()
    assert smtp.messages[0].recipients == [kept]


@pytest.mark.parametrize(
    "email",
    [
        *("ana", "ana@", "@example.org", "ana@example", "a..b@example.org", "ana@a..org"),
        *("a@example.org, b@example.org", "Ana <ana@example.org>", '"a b"@example.org'),
        *("ana@example.org\r\nBcc: ben@example.org", "ana\n@example.org", "ana@[192.0.2.1]"),
        *("=?utf-8?q?ben?=@example.org", "ben%example.com@example.org", "a" * 250 + "@b.org"),
    ],
)
def test_what_is_not_one_plain_address_is_refused(email):
    response = call("POST", "accounts/", username="ana", password=PASSWORD, email=email)
    assert faulty_fields(response) == ["email"]
    assert not User.objects.exists()


def test_whoever_gives_an_address_first_neither_learns_of_nor_hinders_its_owner(smtp):
    owner, squatter = member("owner"), member("squatter")
    set_email(squatter, "ana@example.org")
    mail_queue.send_due()
    assert set_email(owner, "ana@example.org").status_code == 200
    assert confirm(mailed_token(smtp, "confirm")).status_code == 204
    assert (me(owner)["email_confirmed"], me(squatter)["email_confirmed"]) == (True, False)
    assert set_email(member("prober"), "ana@example.org").status_code == 200


def test_many_accounts_cannot_flood_one_inbox(smtp):
    for number in range(12):
        spelling = f"{'Vic.tim' if number % 2 else 'victim'}+{number}@example.org"
        assert resend(member(f"pest{number}", spelling, None, email_confirmed=False)).json()
    assert (mail_queue.send_due(), mail_queue.send_due()) == (5, 0)
    with later(hours=23):
        assert mail_queue.send_due() == 0
    with later(hours=25):
        assert (mail_queue.send_due(), mail_queue.send_due()) == (5, 0)


def test_one_account_cannot_mail_many_strangers_and_a_refusal_keeps_the_address(settings):
    settings.LIMITS = "confirm=2/1d"
    ana = member()
    assert [set_email(ana, f"n{n}@example.org").status_code for n in range(3)] == [200, 200, 429]
    assert me(ana)["email"] == "n1@example.org"
    assert Letter.objects.count() == 1


def test_the_confirmation_can_be_sent_again_until_it_is_used(smtp):
    ana = member()
    assert faulty_fields(resend(ana)) == ["email"]
    set_email(ana, "ana@example.org")
    mail_queue.send_due()
    assert resend(ana).status_code == 202
    assert mail_queue.send_due() == 1
    assert confirm(token_in(smtp.messages[0], "confirm")).status_code == 204
    assert faulty_fields(resend(ana)) == ["email"]


def test_a_switch_changes_alone():
    ana = member()
    call("PATCH", "me/", ana.token, notify={"clock_low": False})
    notify = call("PATCH", "me/", ana.token, notify={"report": False}).json()["notify"]
    assert [kind for kind, wanted in notify.items() if not wanted] == ["clock_low", "report"]
    assert call("PATCH", "me/", ana.token).json() == me(ana)
    assert faulty_fields(call("PATCH", "me/", ana.token, notify={"news": True})) == ["notify.news"]
    assert faulty_fields(call("PATCH", "me/", ana.token, is_staff=True)) == ["is_staff"]
