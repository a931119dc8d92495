from typing import Any

from django.db import migrations
from django.db.models import Q
from django.utils import timezone


def add_rows(apps: Any, schema_editor: Any) -> None:
    """A row for each account's latest mute and suspension, so that they can be appealed."""
    database = schema_editor.connection.alias
    users = apps.get_model("accounts", "User").objects.using(database)
    entries = apps.get_model("accounts", "AuditEntry").objects.using(database).order_by("id")
    sanctions = apps.get_model("accounts", "Sanction").objects.using(database)
    sanctioned = Q(suspended_at__isnull=False) | Q(muted_until__isnull=False)
    for user in users.filter(sanctioned, deleted_at=None):
        if user.suspended_at:
            entry = entries.filter(user=user, action="suspend").last()
            sanctions.create(
                user=user,
                kind="suspension",
                by_id=entry and entry.actor_id,
                reason=user.suspension_reason,
                at=user.suspended_at,
                until=user.suspended_until,
            )
        if user.muted_until:
            entry = entries.filter(user=user, action="mute").last()
            sanctions.create(
                user=user,
                kind="mute",
                by_id=entry and entry.actor_id,
                reason=entry.reason if entry else "",
                # It was written for the audit log alone, and may name who complained.
                reason_shown=False,
                at=entry.at if entry else timezone.now(),
                until=None if user.muted_until.year == 9999 else user.muted_until,
            )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_sanctions_and_notices")]

    operations = [migrations.RunPython(add_rows, migrations.RunPython.noop)]
