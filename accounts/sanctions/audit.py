"""Writing the audit log."""

from collections.abc import Iterable

from accounts.models import AuditEntry, User


def record(
    actor: User | None, action: str, reason: str, *, user: User | None = None, subject: str = ""
) -> AuditEntry:
    """Adds an entry to the audit log.

    Call it in the transaction of the act itself. `subject` is like `game:<id>`, never a name.
    """
    return AuditEntry.objects.create(
        actor=actor, action=action, reason=reason, user=user, subject=subject
    )


def record_each(
    actor: User, action: str, reason: str, subjects: Iterable[str], *, user: User | None = None
) -> None:
    """An entry for each subject of one act, in few statements."""
    shared = {"actor_id": actor.pk, "user_id": user and user.pk, "action": action, "reason": reason}
    entries = [AuditEntry(subject=subject, **shared) for subject in subjects]
    AuditEntry.objects.bulk_create(entries, batch_size=1000)
