"""API tokens."""

from django.db import models
from django.utils import timezone


class Token(models.Model):
    """A bearer token. Revoking it deletes the row."""

    user = models.ForeignKey("accounts.User", models.PROTECT, related_name="tokens")
    digest = models.CharField(max_length=64, editable=False)
    # Empty for a login's token, whose expiry moves on with use. A named token's is fixed.
    name = models.CharField(max_length=60, blank=True)
    # With spaces between. Empty for a token that can do everything.
    scopes = models.CharField(max_length=60, blank=True, db_default="")
    # Copies, since it matters most which token made this one once that one has been revoked.
    maker_id = models.BigIntegerField(null=True)
    maker_name = models.CharField(max_length=60, blank=True, db_default="")
    # Whether it is revoked with its maker.
    ends_with_maker = models.BooleanField(default=False, db_default=False)
    created_at = models.DateTimeField(default=timezone.now)
    # For a login that another one handed on: when that one began. Otherwise `created_at` says.
    logged_in_at = models.DateTimeField(null=True)
    last_used_at = models.DateTimeField(null=True)  # Logging in counts as a use.
    expires_at = models.DateTimeField(db_index=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["digest"], name="token_digest")]
