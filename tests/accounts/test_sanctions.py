from datetime import datetime, timedelta

from django.utils import timezone

from accounts.models import AuditEntry, User
from accounts.sanctions import audit
from accounts.sanctions import services as sanctions
from tests.accounts.steps import call, later, log_in, member, refusal, works

REASON = "<script>x</script>\r\nSet-Cookie: a=b\x1b"


def test_a_suspended_player_is_told_why_and_until_when():
    ana, until = member(), timezone.now() + timedelta(days=3)
    sanctions.suspend(ana, until, REASON)
    for response in (call("GET", "me/blocks/", ana.token), log_in()):
        assert refusal(response) == (403, "suspended")
        assert response.json()["reason"] == REASON
        assert datetime.fromisoformat(response.json()["until"]) == until
    assert not User.objects.in_good_standing().exists()
    with later(days=3):
        assert works(ana.token)
        assert list(User.objects.in_good_standing()) == [ana]


def test_a_suspension_for_good_lasts_until_it_is_lifted():
    ana = member()
    sanctions.suspend(ana, None, "Abuse")
    with later(days=3650):
        assert log_in().json()["until"] is None
    assert refusal(call("PATCH", "me/", ana.token)) == (403, "suspended")
    sanctions.lift(ana)
    assert works(ana.token)


def test_a_wrong_password_learns_nothing_of_a_suspension():
    sanctions.suspend(member(), None, "Abuse")
    assert refusal(log_in(password="wrong")) == (401, "bad_credentials")


def test_a_suspended_player_can_log_out():
    ana = member()
    sanctions.suspend(ana, None, "Abuse")
    assert call("POST", "auth/logout/", ana.token).status_code == 204
    assert refusal(call("GET", "me/", ana.token)) == (401, "not_authenticated")


def test_a_mute_shows_until_it_ends_or_is_lifted():
    ana, until = member(), timezone.now() + timedelta(hours=1)
    sanctions.mute(ana, until, "Spam")
    assert datetime.fromisoformat(call("GET", "me/", ana.token).json()["muted_until"]) == until
    with later(hours=1):
        assert call("GET", "me/", ana.token).json()["muted_until"] is None
    sanctions.unmute(ana)
    assert not User.objects.get().muted


def test_a_sanction_writes_nothing_else_from_a_stale_row():
    ana = member()
    User.objects.update(email="new@example.org")
    sanctions.suspend(ana, None, "Abuse")
    sanctions.mute(ana, timezone.now(), "Spam")
    assert User.objects.get().email == "new@example.org"


def test_an_audit_entry_holds_ids_and_no_names():
    mod, ana = member("moderator"), member("anastasia")
    audit.record(mod, "mute", "Spam", user=ana, subject="game:1")
    (row,) = AuditEntry.objects.filter(subject="game:1", actor=mod, user=ana).values()
    assert (row["action"], row["reason"]) == ("mute", "Spam")
    assert "moderator" not in str(row) and "anastasia" not in str(row)
