"""Whether what a notice says is still so."""

from uuid import UUID

from django.db.models import QuerySet

from accounts.models import User
from accounts.outbox import Context
from accounts.profile import blocks
from games.engine.log import MOVE_TYPES
from games.models import MoveLogEntry, Seat, Status
from games.play.tables import stored
from games.store.table import Table


def table_of(context: Context) -> Table:
    return stored(UUID(context["game"]))


def holds_a_seat_for(table: Table, user: User) -> bool:
    held = table.place_of(user.pk) is not None and table.seat_of(user.pk) is None
    return held and table.status == Status.WAITING


def who_declined(table: Table, host: User, context: Context) -> User | None:
    """The guest who declined, while the host's table still waits without them.

    A block of the host, a suspension and a deletion also end an invitation, and are not told of.
    """
    guest_id = context["guest"]
    waits = table.status == Status.WAITING and table.host_id == host.pk
    if not waits or table.place_of(guest_id) is not None or blocks.between(host.pk, [guest_id]):
        return None
    return User.objects.in_good_standing().filter(pk=guest_id).first()


def moves_since(game_id: UUID, version: int) -> QuerySet[MoveLogEntry]:
    return MoveLogEntry.objects.filter(game_id=game_id, seq__gt=version, type__in=MOVE_TYPES)


def has_seen(table: Table, user: User, version: int) -> bool:
    return Seat.objects.filter(game_id=table.id, user=user, seen_seq__gte=version).exists()
