from django.db import models


class Heartbeat(models.Model):
    """One row: the last moment at which some web server could reach the database."""

    at = models.DateTimeField()

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"Heartbeat at {self.at}"
