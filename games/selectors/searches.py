"""The admin's lists. Nothing is counted, and a page of games comes straight from an index."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime, time
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.db.models.functions import Lower

from accounts.models import AuditEntry, User
from accounts.models.user import is_suspended
from games.models import ChatMessage, Game, Seat

Filters = Mapping[str, Any]
_WHOLE_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def game_ids(filters: Filters, most: int) -> list[UUID]:
    """Newest first, from the game after `after`. `q` is an id, its start, or else a player."""
    text, player = filters.get("q", ""), filters.get("player")
    span = _id_span(text)
    if text and not (span and Game.objects.filter(pk__range=span).exists()):
        named = User.objects.named(text)
        if named is None:
            return []
        players, span = [named, player] if player else [named], None
    else:
        players = [player] if player else []
    # Seats carry their game's status and date, in indexes that start with the player.
    key = "game_id" if players else "id"
    rows: QuerySet[Any] = Seat.objects.filter(user=players[0]) if players else Game.objects.all()
    for other in players[1:]:
        rows = rows.filter(game__seats__user=other)
    if span:
        rows = rows.filter(**{f"{key}__gte": span[0], f"{key}__lte": span[1]})
    if status := filters.get("status"):
        rows = rows.filter(status=status)
    if since := filters.get("since"):
        rows = rows.filter(created_at__gte=datetime.combine(since, time.min, UTC))
    if until := filters.get("until"):
        rows = rows.filter(created_at__lte=datetime.combine(until, time.max, UTC))
    if after := filters.get("after"):
        rows = _older_than(rows, key, after)
    return list(rows.order_by("-created_at", f"-{key}").values_list(key, flat=True)[:most])


def _older_than(rows: QuerySet[Any], key: str, game_id: UUID) -> QuerySet[Any]:
    at = Game.objects.filter(pk=game_id).values_list("created_at", flat=True).first()
    if at is None:
        return rows.none()
    return rows.filter(created_at__lte=at).exclude(created_at=at, **{f"{key}__gte": game_id})


def _id_span(text: str) -> tuple[UUID, UUID] | None:
    """The ids that start so. A link to the game will do, and so will `Game 1a2b3c4d`."""
    text = text.lower()
    whole = _WHOLE_ID.search(text)
    start = (whole[0] if whole else text.removeprefix("game ")).replace("-", "")
    if not re.fullmatch(r"[0-9a-f]{4,32}", start):
        return None
    return UUID(start.ljust(32, "0")), UUID(start.ljust(32, "f"))


def users(filters: Filters, *, by_address: bool) -> QuerySet[User]:
    found = User.objects.alias(name=Lower("username"), address=Lower("email"))
    text = filters.get("q", "").lower()
    if number := re.fullmatch(r"#([0-9]{1,18})", text):
        found = found.filter(pk=int(number[1]))
    elif text:
        found = found.filter(Q(name__contains=text) | (Q(address=text) if by_address else Q()))
    standings = {
        "suspended": is_suspended(),
        "muted": Q(muted_until__gt=datetime.now(UTC)),
        "staff": Q(is_staff=True),
        "deleted": Q(deleted_at__isnull=False),
    }
    return found.filter(standings.get(filters.get("standing", ""), Q()))


def messages(filters: Filters) -> QuerySet[ChatMessage]:
    found = ChatMessage.objects.select_related("author")
    if player := filters.get("player"):
        found = found.filter(author=player)
    if game_id := filters.get("game"):
        found = found.filter(game=game_id)
    if text := filters.get("q"):
        found = found.filter(text__icontains=text)
    return found


def audit_entries(filters: Filters) -> QuerySet[AuditEntry]:
    lookups = {
        "moderator": "actor",
        "player": "user",
        "action": "action",
        "subject": "subject__startswith",
    }
    given = {lookup: filters[name] for name, lookup in lookups.items() if filters.get(name)}
    return AuditEntry.objects.select_related("actor", "user").filter(**given).order_by("-id")
