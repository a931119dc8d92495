"""Keeps one host's invitations from burying a player's other games."""

from django.db.models import QuerySet, Window
from django.db.models.functions import RowNumber

from accounts.limits import Quota, quota
from games.models import Seat, SeatState, Status


def without_excess(seats: QuerySet[Seat], user_id: int) -> QuerySet[Seat]:
    """Leaves each host's oldest few invitations. Answering one brings the next into view."""
    most = quota(Quota.INVITATIONS)
    if most is None:
        return seats
    held = Seat.objects.filter(user_id=user_id, status=Status.WAITING, state=SeatState.INVITED)
    oldest_first = Window(RowNumber(), partition_by="game__host", order_by=["created_at", "id"])
    return seats.exclude(
        id__in=held.annotate(place=oldest_first).filter(place__gt=most).values("id")
    )
