"""The row of a game."""

from django.conf import settings
from django.db import models
from django.db.models import Q

from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS, ROUND_LIMIT, Rules

_USUAL = Rules()


class Status(models.TextChoices):
    WAITING = "waiting"
    ACTIVE = "active"
    FINISHED = "finished"
    ABORTED = "aborted"


class Visibility(models.TextChoices):
    PUBLIC = "public"
    PRIVATE = "private"


OPEN = (Status.WAITING, Status.ACTIVE)


class Game(models.Model):
    """A game's terms and progress. Change it by a commit, or else with `store.stamps.touch`.

    Every move rewrites this row and all its indexes, so foreign keys that nothing searches by have
    none.
    """

    id = models.UUIDField(primary_key=True)
    status = models.CharField(max_length=8, choices=Status)
    version = models.IntegerField(default=0)
    stamp = models.BigIntegerField(db_default=0)  # Replaced by every write: see store.stamps.

    host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False
    )

    # Chosen as the table is opened, and never changed.
    players = models.SmallIntegerField()
    visibility = models.CharField(max_length=7, choices=Visibility)
    rated = models.BooleanField()
    turn_seconds = models.IntegerField()
    draw_two = models.BooleanField()
    skip = models.BooleanField()
    reverse = models.BooleanField()
    eights = models.CharField(max_length=16)
    draw = models.CharField(max_length=16)
    target_score = models.SmallIntegerField()
    hand_size = models.SmallIntegerField(db_default=_USUAL.hand_size)
    penalty = models.CharField(max_length=16, db_default=_USUAL.penalty.value)
    reshuffle = models.BooleanField(db_default=_USUAL.reshuffle)
    skip_rank = models.CharField(max_length=2, db_default=_USUAL.skip_rank)
    reverse_rank = models.CharField(max_length=2, db_default=_USUAL.reverse_rank)
    scoring = models.CharField(max_length=16, db_default=_USUAL.scoring.value)
    decks = models.TextField(blank=True)  # Preset decks, a line each.
    secret = models.CharField(max_length=64)
    invite_code = models.CharField(max_length=16, blank=True)
    max_rounds = models.SmallIntegerField(db_default=ROUND_LIMIT)
    time_limit_seconds = models.IntegerField(null=True)
    # No foreign keys, because clubs and tournaments are built on games.
    club_id = models.UUIDField(null=True, db_default=None)
    tournament_id = models.UUIDField(null=True)
    stage = models.SmallIntegerField(null=True)
    # Accounts, as ids with spaces between: those who may watch although the game is private.
    audience = models.TextField(blank=True, db_default="")

    created_at = models.DateTimeField()
    updated_at = models.DateTimeField()
    expires_at = models.DateTimeField(null=True)
    ends_at = models.DateTimeField(null=True)  # The time limit, once the cards are dealt.
    finished_at = models.DateTimeField(null=True)
    voided_at = models.DateTimeField(null=True)  # When a moderator took its result back.
    # Ids, as in `audience`: those whose seat the host freed, and who have not been invited since.
    removed = models.TextField(blank=True, db_default="")

    round_number = models.SmallIntegerField(default=0)
    last_round = models.JSONField(null=True)
    waiting_on = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False
    )
    deadline = models.DateTimeField(null=True)
    # How much of a pause its clocks allow for: see `play.pause`.
    put_off_at = models.DateTimeField(null=True, db_default=None)
    winner = models.SmallIntegerField(null=True)
    end_reason = models.CharField(max_length=16, blank=True)
    # Set as the game ends. Null in one that ended before release 2.0, which has format 1 or 2.
    record_format = models.SmallIntegerField(null=True, db_default=None)
    rematch = models.ForeignKey("self", models.PROTECT, null=True, related_name="+", db_index=False)
    chat_count = models.IntegerField(default=0)
    chat_edits = models.IntegerField(db_default=0)  # How often an earlier message has changed.

    # The worker's queue. `due_at` is when to look next, or the end of a worker's lease.
    due_at = models.DateTimeField(null=True)
    reminders = models.SmallIntegerField(default=0)  # Sent during this turn.
    failures = models.SmallIntegerField(default=0)  # In a row.

    class Meta:
        default_permissions = ["view"]
        permissions = [
            ("moderate_game", "Can abort a game and forfeit a seat"),
            ("see_hidden_cards", "Can look at the hands of a live game"),
            ("sanction_player", "Can mute and suspend a player"),
        ]
        indexes = [
            models.Index(fields=["created_at", "id"], name="game_newest"),
            models.Index(fields=["status", "created_at", "id"], name="game_newest_by_status"),
            models.Index(fields=["due_at"], name="game_due", condition=Q(due_at__isnull=False)),
            # These two hold no game that is being played, so a move does not pay for them.
            models.Index(
                fields=["finished_at", "id"],
                name="game_ended",
                condition=Q(finished_at__isnull=False),
            ),
            models.Index(
                fields=["rematch"], name="game_replayed", condition=Q(rematch__isnull=False)
            ),
            models.Index(
                fields=["tournament_id", "stage"],
                name="game_in_tournament",
                condition=Q(tournament_id__isnull=False),
            ),
            models.Index(
                fields=["club_id", "created_at", "id"],
                name="game_in_club",
                condition=Q(club_id__isnull=False),
            ),
            models.Index(
                fields=["club_id", "status", "created_at", "id"],
                name="game_in_club_by_status",
                condition=Q(club_id__isnull=False),
            ),
        ]
        constraints = [
            models.CheckConstraint(name="game_status_known", condition=Q(status__in=Status.values)),
            models.CheckConstraint(
                name="game_table_size", condition=Q(players__range=(MIN_PLAYERS, MAX_PLAYERS))
            ),
            models.CheckConstraint(
                name="game_rated_is_not_practice", condition=Q(rated=False) | Q(decks="")
            ),
            # An open game that the worker would never look at again is a stuck game.
            models.CheckConstraint(
                name="game_is_due_or_has_ended",
                condition=Q(status__in=OPEN, due_at__isnull=False, end_reason="")
                | (~Q(status__in=OPEN) & Q(due_at__isnull=True) & ~Q(end_reason="")),
            ),
        ]

    def __str__(self) -> str:
        return f"Game {str(self.id)[:8]}"
