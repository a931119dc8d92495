"""Whether what a notice says is still so."""

from uuid import UUID

from django.db.models import QuerySet

from accounts.models import User
from accounts.outbox import Context
from games.engine.log import MOVE_TYPES
from games.models import MoveLogEntry, Seat, Status
from games.play.tables import stored
from games.store.table import Table


def table_of(context: Context) -> Table:
    return stored(UUID(context["game"]))


def holds_a_seat_for(table: Table, user: User) -> bool:
    held = table.place_of(user.pk) is not None and table.seat_of(user.pk) is None
    return held and table.status == Status.WAITING


def moves_since(game_id: UUID, version: int) -> QuerySet[MoveLogEntry]:
    return MoveLogEntry.objects.filter(game_id=game_id, seq__gt=version, type__in=MOVE_TYPES)


def has_seen(table: Table, user: User, version: int) -> bool:
    return Seat.objects.filter(game_id=table.id, user=user, seen_seq__gte=version).exists()
