"""The row of an announcement."""

from django.conf import settings
from django.db import models


class Post(models.Model):
    MAX_LENGTH = 1000

    # What it is posted in, such as a tournament. No foreign key, because those are built on posts.
    board_kind = models.CharField(max_length=16)
    board_id = models.UUIDField()
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    text = models.TextField()
    hidden = models.BooleanField(default=False)
    at = models.DateTimeField()

    class Meta:
        default_permissions = []
        indexes = [models.Index(fields=["board_id", "id"], name="post_newest")]
