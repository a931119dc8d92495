"""The second factor's recovery codes."""

from django.db import models


class RecoveryCode(models.Model):
    """Stands in, once, for a code from the second factor."""

    user = models.ForeignKey("accounts.User", models.PROTECT, related_name="recovery_codes")
    digest = models.CharField(max_length=64)

    class Meta:
        default_permissions = ()
