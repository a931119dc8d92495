"""What administrators have written for everyone to read."""

from django.db import models
from django.utils.translation import pgettext_lazy


class Kind(models.TextChoices):
    BANNER = "banner"
    TERMS = "terms", pgettext_lazy("page of terms of use", "Terms")
    PRIVACY = "privacy", pgettext_lazy("page of the privacy policy", "Privacy")


PAGES = (Kind.TERMS, Kind.PRIVACY)


class Text(models.Model):
    """The banner or a page. One that is not shown has no row."""

    # At three bytes a character, a page still fits in a request's body.
    MAX_BANNER, MAX_PAGE = 300, 20_000

    kind = models.CharField(primary_key=True, max_length=16, choices=Kind)
    markdown = models.TextField()
    changed_at = models.DateTimeField()

    class Meta:
        default_permissions = []
