"""Changing the banner or a page."""

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.sanctions import audit
from games.moderation import guards
from games.site.models import Text


@transaction.atomic
def publish(actor: User, kind: str, markdown: str, reason: str) -> None:
    """Replaces a text. An empty one takes it down."""
    guards.require(actor, guards.ADMINISTER)
    audit.record(actor, "edit_text", guards.stated(reason), subject=f"text:{kind}")
    if markdown:
        columns = {"markdown": markdown, "changed_at": timezone.now()}
        Text.objects.update_or_create(columns, kind=kind)
    else:
        Text.objects.filter(kind=kind).delete()
