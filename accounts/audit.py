from accounts.models import AuditEntry, User


def record(
    actor: User | None, action: str, reason: str, *, user: User | None = None, subject: str = ""
) -> AuditEntry:
    """Call it in the transaction of the act itself. `subject` is like `game:<id>`, never a name."""
    return AuditEntry.objects.create(
        actor=actor, action=action, reason=reason, user=user, subject=subject
    )
