"""What holds for each act: it needs its right and a reason, and commits with its audit entry."""

from datetime import timedelta
from functools import partial
from uuid import UUID

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.utils import timezone

from accounts.models import AuditEntry, ServerInvitation, User
from accounts.sanctions import audit
from accounts.sanctions import services as sanctions
from games.models import ChatMessage
from games.moderation import guards
from games.moderation.admin.words import ACTIONS
from games.moderation.services import (
    appeals,
    cases,
    chat,
    hiding,
    invitations,
    players,
    renaming,
    results,
    rights,
    tables,
)
from tests.moderation.desk import everything
from tests.support.players import seat_all


@pytest.fixture
def acts(sample, said, report, ana, ben, cat, dan):
    """Each takes an actor and a reason, in an order in which all succeed."""
    sanctions.mute(cat.user, timezone.now() + timedelta(days=1), "Spam")
    sanctions.suspend(cat.user, None, "Earlier")
    group, user = Group.objects.get(), ben.user.pk
    second = ana.post("reports/", reason="Again", username="ben").json()["id"]
    ana.post("reports/", reason="A case", username="dan")
    sanctions.mute(dan.user, None, "Spam")
    against = [appeals.file(each.user, "Sorry").appeal.pk for each in (cat, dan)]
    over = [seat_all([ana, dan], rated=True) for _ in range(2)]
    for game in over:
        dan.act(game, "resign")
    ana.act(sample, "chat", text="Hidden earlier")
    ana.act(sample, "chat", text="Still shown")
    ChatMessage.objects.filter(number=2).update(hidden=True)
    invited = ServerInvitation.objects.create(
        entry=audit.record(None, "invite", "Earlier"), expires_at=timezone.now()
    )
    return [
        partial(tables.look, game_id=UUID(sample["id"])),
        partial(tables.forfeit, game_id=UUID(sample["id"]), seat=0),
        partial(chat.hide, message_id=said.pk),
        partial(chat.unhide, message_id=ChatMessage.objects.get(number=2).pk),
        partial(hiding.hide_all, user_id=ana.user.pk),
        partial(chat.resolve, report_id=report),
        partial(chat.dismiss, report_id=second),
        partial(cases.settle, user_id=dan.user.pk, verdict=cases.Verdict()),
        partial(results.void, game_id=UUID(over[0]["id"])),
        partial(results.void_between, user_id=ana.user.pk, other_id=dan.user.pk),
        partial(appeals.refuse, appeal_id=against[0]),
        partial(appeals.grant, appeal_id=against[1]),
        partial(players.warn, user_id=user),
        partial(renaming.rename, user_id=user),
        partial(players.reset_link, user_id=user),
        partial(players.mute, user_id=user, until=None),
        partial(players.suspend, user_id=user, until=None),
        partial(players.unmute, user_id=cat.user.pk),
        partial(players.lift_suspension, user_id=cat.user.pk),
        partial(tables.abort, game_id=UUID(sample["id"])),
        partial(rights.set_rights, user_id=user, groups=[group], permissions=[]),
        partial(rights.set_group, group_id=group.pk, permissions=[]),
        partial(rights.add_group, name="Others", permissions=[]),
        invitations.invite,
        partial(invitations.withdraw, invitation_id=invited.pk),
        partial(players.delete_account, user_id=dan.user.pk),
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
    monkeypatch.setattr(audit, "record_each", fail)
    for act in acts:
        with pytest.raises(OSError, match="disk"):
            act(root.user, reason="Because")
    assert everything() == before
    assert [group.permissions.count() for group in Group.objects.all()] == [9]


def test_each_is_audited_in_words_and_without_names(acts, root):
    for act in acts:
        act(root.user, reason="Because")
    done = {
        a: words
        for a, words in ACTIONS.items()
        if a != "admit" and not a.endswith(("_factor", "_tournament", "_post", "_club", "_text"))
    }
    assert set(AuditEntry.objects.values_list("action", flat=True)) == set(done)
    kept = str(list(AuditEntry.objects.values_list("subject", "reason")))
    assert not [user for user in User.objects.all() if str(user) in kept]
    assert not LogEntry.objects.exists()
    for action, words in done.items():
        lines = root.get("accounts/auditentry/", action=action, moderator="root").context["audit"]
        assert {line.action for line in lines} == {words}
