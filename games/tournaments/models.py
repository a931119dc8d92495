"""Tournaments and their entrants."""

from datetime import datetime, timedelta
from functools import cached_property

from django.conf import settings
from django.db import models
from django.db.models import Q

from games.models import OPEN, Status, Visibility
from games.store import clubs


class TournamentEnd(models.TextChoices):
    LAST_STAGE = "last_stage"
    TOO_FEW_ENTRANTS = "too_few_entrants"
    NOBODY_PLAYED = "nobody_played"
    EXPIRED = "expired"
    ORGANISER = "organiser"
    MODERATOR = "moderator"


class Tournament(models.Model):
    """A tournament's terms and progress."""

    MAX_NAME, MAX_DESCRIPTION = 80, 1000
    MAX_ENTRANTS, MAX_STAGES, MAX_TABLE_SIZE = 512, 20, 6

    id = models.UUIDField(primary_key=True)
    name = models.CharField(max_length=MAX_NAME)
    description = models.TextField(blank=True, db_default="")
    organiser = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    visibility = models.CharField(max_length=7, choices=Visibility)
    club_id = models.UUIDField(null=True, db_default=None)  # No foreign key: clubs build on this.
    invite_code = models.CharField(max_length=16, blank=True)
    stages = models.SmallIntegerField()
    table_size = models.SmallIntegerField()
    game = models.JSONField()  # The terms of each game, as the API gives them.
    late_entry = models.BooleanField(db_default=False)
    pause_seconds = models.IntegerField(db_default=0)

    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    entrant_count = models.SmallIntegerField(db_default=0)
    stage = models.SmallIntegerField(default=0)  # The latest to have begun.
    end_reason = models.CharField(max_length=16, choices=TournamentEnd, blank=True)
    created_at = models.DateTimeField()
    starts_at = models.DateTimeField(null=True)
    started_at = models.DateTimeField(null=True)
    stage_started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    # For one that 1.1 finished, the time of the upgrade. It is ranked by 1.1's rules until someone
    # acts on it.
    standings_kept_at = models.DateTimeField(null=True)
    # The worker looks at it from then on, whenever no game holds up its stage.
    due_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = []
        indexes = [
            models.Index(fields=["created_at", "id"], name="tournament_newest"),
            models.Index(fields=["status", "created_at", "id"], name="tournament_newest_by_status"),
            models.Index(
                fields=["club_id", "created_at", "id"],
                name="tournament_in_club",
                condition=Q(club_id__isnull=False),
            ),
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

    @cached_property
    def club_name(self) -> str | None:
        """A list of tournaments comes with it: see `clubs.with_names`."""
        return clubs.name_of(self.club_id).first() if self.club_id else None

    @property
    def club(self) -> clubs.Club | None:
        """None too once the club is deleted."""
        return clubs.Club(self.club_id, self.club_name) if self.club_id and self.club_name else None

    @property
    def over(self) -> bool:
        return self.status not in OPEN

    @property
    def takes_entrants(self) -> bool:
        """Whether someone who joined now would have a stage to play in."""
        late = self.status == Status.ACTIVE and self.late_entry and self.stage < self.stages
        return self.status == Status.WAITING or late

    @property
    def next_stage_at(self) -> datetime | None:
        """The earliest that a pause lets the next stage begin, if there is a pause and a stage."""
        if self.over or self.stage == self.stages or not self.pause_seconds:
            return None
        pause = timedelta(seconds=self.pause_seconds)
        return self.stage_started_at and self.stage_started_at + pause


class EntrantState(models.TextChoices):
    PLAYING = "playing"
    LEFT = "left"
    REMOVED = "removed"
    DROPPED = "dropped"  # For two forfeits running, or a suspension for good.


class Entrant(models.Model):
    """A player in a tournament.

    Change its state only with the account locked, since a stage waits for that, and give it a new
    `stamp` with every change.
    """

    tournament = models.ForeignKey(
        Tournament, models.PROTECT, related_name="entrants", db_index=False
    )
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    state = models.CharField(max_length=7, choices=EntrantState, default=EntrantState.PLAYING)
    # Removed before the start: no entrant at all, but for keeping them from joining again.
    barred = models.BooleanField(default=False)
    state_before_removal = models.CharField(max_length=7, blank=True, db_default="")
    # Forfeits up to this stage drop nobody, since the organiser has let the entrant back in.
    readmitted_in_stage = models.SmallIntegerField(db_default=0)
    byes = models.JSONField(default=list)  # The numbers of those stages.
    joined_at = models.DateTimeField()
    # What their games that have ended add up to: see `tallies`. Null before the first.
    tally = models.JSONField(null=True)
    stamp = models.IntegerField(db_default=0)  # Random, as a game's is.
    # The rated game that they left so soon that it cost no rating, and when.
    spared_game_id = models.UUIDField(null=True)
    spared_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = []
        constraints = [models.UniqueConstraint(fields=["tournament", "user"], name="entrant_once")]


class Adjustment(models.Model):
    """Points that the organiser has given to an entrant, or taken away."""

    MAX_REASON = 200

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="adjustments")
    points = models.IntegerField()  # In the units of `scoring.POINT`.
    reason = models.CharField(max_length=MAX_REASON, blank=True)  # Blank once it is erased.
    at = models.DateTimeField()

    class Meta:
        default_permissions = []
