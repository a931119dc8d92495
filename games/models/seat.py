"""The seats at a table."""

from django.conf import settings
from django.db import models
from django.db.models import Q

from games.models.game import Game, Status


class SeatState(models.TextChoices):
    OPEN = "open"
    INVITED = "invited"
    TAKEN = "taken"


class Seat(models.Model):
    game = models.ForeignKey(Game, models.PROTECT, related_name="seats", db_index=False)
    number = models.SmallIntegerField()
    state = models.CharField(max_length=7, choices=SeatState, default=SeatState.OPEN)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="seats", db_index=False
    )
    bot = models.CharField(max_length=16, blank=True)
    entropy = models.CharField(max_length=64, blank=True)
    matched = models.BooleanField(db_default=False)  # Seated by quick match.
    # What quick match may still change for it: see `lobby.matching.leeway`.
    leeway = models.CharField(max_length=32, blank=True, db_default="")

    score = models.IntegerField(default=0)
    timeouts = models.SmallIntegerField(default=0)  # In a row.
    forfeit_order = models.SmallIntegerField(null=True)  # 0 for the first seat to forfeit.
    forfeit_reason = models.CharField(max_length=8, blank=True, db_default="")
    rank = models.SmallIntegerField(null=True)
    autoplay = models.CharField(max_length=8, db_default="off")
    plan = models.JSONField(null=True)  # As secret as the hand.
    plan_edits = models.IntegerField(db_default=0)  # How often the player has set or ended one.
    # A copy of the account's, so that the game's deadline changes together with it.
    away_until = models.DateTimeField(null=True)

    # What a rated game did to the player's standing.
    rating_change = models.IntegerField(null=True)
    mu_change = models.FloatField(null=True)
    sigma_change = models.FloatField(null=True)
    # What the seat added to its player's statistics. Null in a game that 1.0 counted.
    points_counted = models.IntegerField(null=True)
    rounds_counted = models.SmallIntegerField(null=True)

    seen_seq = models.IntegerField(default=0)
    seen_chat = models.IntegerField(default=0)

    # Copies of the game's, so that a page of a player's games comes straight from an index.
    status = models.CharField(max_length=8, choices=Status)
    created_at = models.DateTimeField()
    finished_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = []
        indexes = [
            models.Index(fields=["user", "created_at", "game"], name="seat_newest"),
            models.Index(fields=["user", "status", "created_at"], name="seat_newest_by_status"),
            models.Index(
                fields=["user", "finished_at", "game"],
                name="seat_latest_finished",
                condition=Q(finished_at__isnull=False),
            ),
        ]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="seat_number_once"),
            models.UniqueConstraint(fields=["game", "user"], name="seat_one_an_account"),
            models.CheckConstraint(
                name="seat_occupant_fits_state",
                condition=Q(state=SeatState.OPEN, user=None, bot="")
                | Q(state__in=[SeatState.INVITED, SeatState.TAKEN], user__isnull=False, bot="")
                | (Q(state=SeatState.TAKEN, user=None) & ~Q(bot="")),
            ),
        ]
