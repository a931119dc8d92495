"""What holds for each act: it needs its right and a reason, and commits with its audit entry."""

from datetime import timedelta
from functools import partial
from uuid import UUID

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.utils import timezone

from accounts import audit, sanctions
from accounts.models import AuditEntry, User
from games.admin.words import ACTIONS
from games.models import ChatMessage
from games.services.moderation import guards, players, rights, tables, talk
from tests.admin.desk import everything


@pytest.fixture
def acts(sample, said, report, ana, ben, cat):
    """Each takes an actor and a reason, in an order in which all succeed."""
    sanctions.mute(cat.user, timezone.now() + timedelta(days=1))
    sanctions.suspend(cat.user, None, "Earlier")
    group, user = Group.objects.get(), ben.user.pk
    second = ana.post("reports/", reason="Again", username="ben").json()["id"]
    ana.act(sample, "chat", text="Hidden earlier")
    ChatMessage.objects.filter(number=2).update(hidden=True)
    return [
        partial(tables.look, game_id=UUID(sample["id"])),
        partial(tables.forfeit, game_id=UUID(sample["id"]), seat=0),
        partial(talk.hide, message_id=said.pk),
        partial(talk.unhide, message_id=ChatMessage.objects.get(number=2).pk),
        partial(talk.resolve, report_id=report),
        partial(talk.dismiss, report_id=second),
        partial(players.reset_link, user_id=user),
        partial(players.mute, user_id=user, until=None),
        partial(players.suspend, user_id=user, until=None),
        partial(players.unmute, user_id=cat.user.pk),
        partial(players.lift_suspension, user_id=cat.user.pk),
        partial(tables.abort, game_id=UUID(sample["id"])),
        partial(rights.set_rights, user_id=user, groups=[group], permissions=[]),
        partial(rights.set_group, group_id=group.pk, permissions=[]),
        partial(rights.add_group, name="Others", permissions=[]),
    ]


def test_each_needs_its_right(acts, player):
    staff = player("staff", is_staff=True).user
    not_staff = player("former", is_superuser=True).user
    suspended = player("away", is_staff=True, is_superuser=True, suspended_at=timezone.now()).user
    for act in acts:
        for actor in (staff, not_staff, suspended):
            with pytest.raises(guards.Forbidden):
                act(actor, reason="Because")


def test_each_needs_a_reason(acts, root):
    for act in acts:
        for reason in ("", " \r\n", "\u200b\x07", "x" * 1001, "a\0b"):
            with pytest.raises(guards.Refused, match="reason"):
                act(root.user, reason=reason)


def test_nothing_is_done_if_the_audit_entry_cannot_be_written(acts, root, monkeypatch):
    def fail(*args, **kwargs):
        raise OSError("The disk is full")

    before = everything()
    monkeypatch.setattr(audit, "record", fail)
    for act in acts:
        with pytest.raises(OSError, match="disk"):
            act(root.user, reason="Because")
    assert everything() == before
    assert [group.permissions.count() for group in Group.objects.all()] == [9]


def test_each_is_audited_in_words_and_without_names(acts, root):
    for act in acts:
        act(root.user, reason="Because")
    assert set(AuditEntry.objects.values_list("action", flat=True)) == set(ACTIONS)
    kept = str(list(AuditEntry.objects.values_list("subject", "reason")))
    assert not [user for user in User.objects.all() if user.username in kept]
    assert not LogEntry.objects.exists()
    for action, words in ACTIONS.items():
        lines = root.get("accounts/auditentry/", action=action, moderator="root").context["audit"]
        assert {line.action for line in lines} == {words}
