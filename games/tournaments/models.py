"""Tournaments and their entrants."""

from django.conf import settings
from django.db import models
from django.db.models import Q

from games.models import OPEN, Status, Visibility


class TournamentEnd(models.TextChoices):
    LAST_STAGE = "last_stage"
    TOO_FEW_ENTRANTS = "too_few_entrants"
    EXPIRED = "expired"
    ORGANISER = "organiser"
    MODERATOR = "moderator"


class Tournament(models.Model):
    """A tournament's terms and progress. Standings are worked out from its games when read."""

    MAX_NAME = 80

    id = models.UUIDField(primary_key=True)
    name = models.CharField(max_length=MAX_NAME)
    organiser = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    visibility = models.CharField(max_length=7, choices=Visibility)
    invite_code = models.CharField(max_length=16, blank=True)
    stages = models.SmallIntegerField()
    table_size = models.SmallIntegerField()
    game = models.JSONField()  # The terms of each game, as the API gives them.

    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    stage = models.SmallIntegerField(default=0)  # The latest to have begun.
    end_reason = models.CharField(max_length=16, choices=TournamentEnd, blank=True)
    created_at = models.DateTimeField()
    starts_at = models.DateTimeField(null=True)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    # The worker looks at it from then on, whenever none of its games is running.
    due_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = []
        indexes = [
            models.Index(fields=["created_at", "id"], name="tournament_newest"),
            models.Index(fields=["status", "created_at", "id"], name="tournament_newest_by_status"),
            models.Index(
                fields=["due_at"], name="tournament_due", condition=Q(due_at__isnull=False)
            ),
        ]
        constraints = [
            models.CheckConstraint(
                name="tournament_is_due_or_has_ended",
                condition=Q(status__in=OPEN, due_at__isnull=False, end_reason="")
                | (~Q(status__in=OPEN) & Q(due_at__isnull=True) & ~Q(end_reason="")),
            )
        ]

    def __str__(self) -> str:
        return f"Tournament {str(self.id)[:8]}"

    @property
    def over(self) -> bool:
        return self.status not in OPEN


class EntrantState(models.TextChoices):
    PLAYING = "playing"
    LEFT = "left"
    REMOVED = "removed"
    DROPPED = "dropped"  # For two forfeits running, or a suspension for good.


class Entrant(models.Model):
    """A player in a tournament. Change it only with the account locked: a stage waits for that."""

    tournament = models.ForeignKey(
        Tournament, models.PROTECT, related_name="entrants", db_index=False
    )
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    state = models.CharField(max_length=7, choices=EntrantState, default=EntrantState.PLAYING)
    # Removed before the start: no entrant at all, but for keeping them from joining again.
    barred = models.BooleanField(default=False)
    byes = models.JSONField(default=list)  # The numbers of those stages.
    joined_at = models.DateTimeField()

    class Meta:
        default_permissions = []
        constraints = [models.UniqueConstraint(fields=["tournament", "user"], name="entrant_once")]
