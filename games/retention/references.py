"""What deleting games does to each row that refers to one. A test fails for one that is missing."""

from collections.abc import Collection
from uuid import UUID

from django.apps import apps
from django.db.models import Exists, OuterRef, UUIDField

from accounts.models import Letter, Notice
from accounts.models.nudge import Nudge
from accounts.models.receiver import Delivery
from games import models
from games.clubs.models import Result
from games.review.models import Review
from games.store import stamps
from games.tournaments.models import Entrant

# Each is a model and its field that names the game.
DELETED = [
    *((model, "game") for model in (models.MoveLogEntry, models.Hand, models.Round, models.Seat)),
    (models.ChatMessage, "game"),
    (models.Share, "game"),
    (Review, "game"),
    (models.Damage, "game_id"),
    (models.Extension, "game_id"),
    (Nudge, "topic"),
]
OTHERWISE = {
    (models.Game, "rematch"): "`remove` clears it.",
    (models.Report, "game"): "`remove` clears it. A closed report stays on the player's record.",
    (models.Report, "message"): "The same.",
    (models.Receipt, "game_id"): "`sweep` deletes it.",
    (Notice, "game_id"): "`sweep` clears it.",
    (models.KeptSeat, "game_id"): "It stays, to tell who sat at one table.",
    (Result, "game_id"): "It stays, and so do the club's standings.",
    (Entrant, "spared_game_id"): "It stays, and is only ever compared.",
}
_RECEIPTS_AT_ONCE = 5000


def remove(game_ids: Collection[UUID]) -> None:
    """Leaves no foreign key to these games but open reports', which must stop a deletion."""
    earlier = models.Game.objects.filter(rematch__in=game_ids)
    stamps.touch(earlier.values_list("pk", flat=True), rematch=None)
    closed = models.Report.objects.exclude(status=models.ReportStatus.OPEN)
    closed.filter(message__game__in=game_ids).update(message=None)
    closed.filter(game__in=game_ids).update(game=None)
    for table, path in DELETED:
        table._default_manager.filter(**{f"{path}__in": game_ids}).delete()
    # Notifications that are not yet sent could no longer be worded.
    for queue in (Letter, Delivery):
        queue.objects.filter(context__game__in=list(map(str, game_ids))).delete()


def sweep() -> None:
    """Deals, in one pass, with the large tables in which no index leads from a game to its rows."""
    gone = ~Exists(models.Game.objects.filter(pk=OuterRef("game_id")))
    Notice.objects.filter(gone, game_id__isnull=False).update(game_id=None)
    orphans = models.Receipt.objects.filter(game_id__isnull=False)
    for model in apps.get_models():  # A receipt may name a tournament or a club instead.
        if isinstance(model._meta.pk, UUIDField) and model is not models.Receipt:
            orphans = orphans.filter(~Exists(model._default_manager.filter(pk=OuterRef("game_id"))))
    ids, after = models.Receipt.objects.order_by("pk").values_list("pk", flat=True), UUID(int=0)
    while batch := list(ids.filter(pk__gt=after)[:_RECEIPTS_AT_ONCE]):
        orphans.filter(pk__gt=after, pk__lte=batch[-1]).delete()
        after = batch[-1]
