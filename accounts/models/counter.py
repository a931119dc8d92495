"""The counters of rate limits."""

from django.db import models


class Counter(models.Model):
    """How much of one rate limit someone has used. `accounts.limits` writes it in plain SQL."""

    # The rate's name and a digest of who spends it, so no name or address is kept in the clear.
    key = models.CharField(max_length=80, primary_key=True)
    used = models.PositiveIntegerField()
    resets_at = models.DateTimeField()

    class Meta:
        default_permissions = ()
