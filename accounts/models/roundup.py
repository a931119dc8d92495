"""What each account's latest digest mail listed."""

from django.db import models

from config import clock


class Roundup(models.Model):
    """An account's latest digest: one mail that lists several turns, in place of one for each."""

    user = models.ForeignKey(
        "accounts.User", models.PROTECT, related_name="roundups", db_index=False
    )
    kind = models.CharField(max_length=40)
    # The context of the letter that carries the list, which may need several attempts.
    carrier = models.JSONField(default=dict)
    listed = models.JSONField(default=dict)
    at = models.DateTimeField(default=clock.now)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["user", "kind"], name="roundup_once")]
