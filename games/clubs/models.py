"""Clubs, their members, and what each member's games were worth."""

from django.conf import settings
from django.db import models
from django.db.models import Q


class Club(models.Model):
    """A club. A deleted one keeps a row with no words and no members, since games have its id."""

    MAX_NAME, MAX_DESCRIPTION, MAX_MEMBERS = 80, 1000, 1000

    id = models.UUIDField(primary_key=True)
    # Null once it is deleted: joins then give no name, and its games are in no club.
    name = models.CharField(max_length=MAX_NAME, null=True)  # noqa: DJ001
    description = models.TextField(blank=True)
    # Who last changed the name or the description, and so answers for them in a report.
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False
    )
    described_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    game = models.JSONField()  # The settings of a new table, as the API gives them.
    invite_code = models.CharField(max_length=16, blank=True)
    created_at = models.DateTimeField()

    class Meta:
        default_permissions = []
        indexes = [models.Index(fields=["created_at", "id"], name="club_newest")]

    def __str__(self) -> str:
        return f"Club {str(self.id)[:8]}"


class Role(models.TextChoices):
    OWNER = "owner"
    ADMIN = "admin"
    MEMBER = "member"


class Member(models.Model):
    """An account in a club, or one that was removed from it.

    Change it with the club locked. Letting it in or out needs the account locked too, since taking
    a seat waits for that.
    """

    club = models.ForeignKey(Club, models.PROTECT, related_name="members", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    role = models.CharField(max_length=6, choices=Role, default=Role.MEMBER)
    removed = models.BooleanField(default=False)  # No member, and cannot join again.
    joined_at = models.DateTimeField()
    appointed_at = models.DateTimeField(null=True)  # Since when they are an admin or the owner.

    class Meta:
        default_permissions = []
        constraints = [
            models.UniqueConstraint(fields=["club", "user"], name="member_once"),
            models.UniqueConstraint(
                fields=["club"], condition=Q(role=Role.OWNER), name="club_has_one_owner"
            ),
            models.CheckConstraint(
                condition=Q(removed=False) | Q(role=Role.MEMBER), name="removed_member_has_no_role"
            ),
        ]


class Result(models.Model):
    """What a game of a club was worth to one player, with their totals up to that game.

    The totals make any period the difference of two rows, however many games lie between them.
    Change a player's rows only with their standing locked.
    """

    club = models.ForeignKey(Club, models.PROTECT, related_name="+", db_index=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False
    )
    game_id = models.UUIDField()
    finished_at = models.DateTimeField()
    wins = models.SmallIntegerField()  # 1 or 0.
    points = models.SmallIntegerField()  # In the units of `results.POINT`.
    total_games = models.IntegerField(default=0)
    total_wins = models.IntegerField(default=0)
    total_points = models.BigIntegerField(default=0)

    class Meta:
        default_permissions = []
        indexes = [
            models.Index(fields=["club", "user", "finished_at", "id"], name="result_in_order"),
            models.Index(fields=["user"], name="result_of_account"),
        ]
        constraints = [models.UniqueConstraint(fields=["game_id", "user"], name="result_once")]
