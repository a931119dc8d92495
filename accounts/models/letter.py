"""The queue of mail."""

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone

PASSWORD_CHANGED, ADDRESS_CHANGED = "password_changed", "address_changed"
LOGIN_LINK = "login_link"


class Letter(models.Model):
    """Mail that is still to be sent. It has no text until then."""

    user = models.ForeignKey("accounts.User", models.PROTECT, related_name="letters")
    kind = models.CharField(max_length=40)
    context = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    # Empty for whichever address the account then has. A warning goes to the one that it had.
    to = models.EmailField(blank=True, db_default="")
    created_at = models.DateTimeField(default=timezone.now)
    # Also the lease: claiming a letter moves this on, so a dead worker's letter comes due again.
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        default_permissions = ("view",)

    def __str__(self) -> str:
        return f"{self.kind} letter {self.pk}"
