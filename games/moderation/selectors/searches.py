"""The admin's lists. Nothing is counted, and a page of games comes straight from an index."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime, time
from typing import Any
from uuid import UUID

from django.db.models import CharField, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce, Concat, Greatest, Lower
from django.utils import timezone

from accounts.models import Appeal, AuditEntry, Token, User
from accounts.models.user import is_suspended
from accounts.sanctions import names
from config.api.paging import following
from games.models import ChatMessage, Game, Report, Seat
from games.models.damage import Damage
from games.moderation.selectors import evidence

DAMAGED = "damaged"
AROUND = 5
Filters = Mapping[str, Any]
_WHOLE_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def game_ids(filters: Filters, most: int) -> list[UUID]:
    """The games that fit, newest first, from the one after `after`.

    `q` is an id, its start, or else a player.
    """
    text, player = filters.get("q", ""), filters.get("player")
    span = id_span(text)
    if text and not (span and Game.objects.filter(pk__range=span).exists()):
        named = names.owner(text)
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
    if (status := filters.get("status")) == DAMAGED:
        rows = rows.filter(**{f"{key}__in": Damage.objects.values("pk")})
    elif status:
        rows = rows.filter(status=status)
    if since := filters.get("since"):
        rows = rows.filter(created_at__gte=datetime.combine(since, time.min, UTC))
    if until := filters.get("until"):
        rows = rows.filter(created_at__lte=datetime.combine(until, time.max, UTC))
    position = None
    if after := filters.get("after"):
        position = Game.objects.filter(pk=after).values_list("created_at", "id").first()
        if position is None:
            return []
    page = following(rows, ["-created_at", f"-{key}"], position)
    return list(page.values_list(key, flat=True)[:most])


def id_span(text: str) -> tuple[UUID, UUID] | None:
    """The ids that start so. A link to the game will do, and so will `Game 1a2b3c4d`."""
    text = text.lower()
    whole = _WHOLE_ID.search(text)
    start = (whole[0] if whole else text.removeprefix("game ")).replace("-", "")
    if not re.fullmatch(r"[0-9a-f]{4,32}", start):
        return None
    return UUID(start.ljust(32, "0")), UUID(start.ljust(32, "f"))


def with_last_seen() -> QuerySet[User]:
    """Accounts with `last_seen`.

    It is right to within a day, which is how often the use of a token is noted.
    """
    used = Token.objects.filter(user=OuterRef("pk"), last_used_at__isnull=False)
    times = [Subquery(used.order_by("-last_used_at").values("last_used_at")[:1]), "last_login"]
    last_seen = Greatest(*(Coalesce(each, "joined_at") for each in times))
    return User.objects.select_related("standing").annotate(last_seen=last_seen)


def users(filters: Filters, *, by_address: bool) -> QuerySet[User]:
    found = with_last_seen().alias(name=Lower("username"), address=Lower("email"))
    text = filters.get("q", "").lower()
    if number := re.fullmatch(r"#([0-9]{1,18})", text):
        found = found.filter(pk=int(number[1]))
    elif text:
        fits = Q(name__contains=text) | Q(display_name__icontains=filters["q"])
        fits |= Q(address=text) if by_address else Q()
        if renamed := names.former_owner(text):
            fits |= Q(pk=renamed.pk)
        found = found.filter(fits)
    standings = {
        "suspended": is_suspended(),
        "muted": Q(muted_until__gt=timezone.now()),
        "staff": Q(is_staff=True),
        "deleted": Q(deleted_at__isnull=False),
    }
    return found.filter(standings.get(filters.get("standing", ""), Q()))


def messages(filters: Filters) -> QuerySet[ChatMessage]:
    found = ChatMessage.objects.select_related("author")
    if player := filters.get("player"):
        found = found.filter(author=player)
    if span := id_span(str(filters.get("game") or "")):
        found = found.filter(game__gte=span[0], game__lte=span[1])
    if number := filters.get("around"):
        found = found.filter(number__range=(number - AROUND, number + AROUND))
    if text := filters.get("q"):
        found = found.filter(text__icontains=text)
    return found


def audit_entries(filters: Filters, reader: User | None = None) -> QuerySet[AuditEntry]:
    """The entries that fit, newest first, less those that close a report about `reader`."""
    lookups = {"moderator": "actor", "action": "action", "subject": "subject__startswith"}
    given = {lookup: filters[name] for name, lookup in lookups.items() if filters.get(name)}
    found = AuditEntry.objects.select_related("actor", "user").filter(**given)
    if player := filters.get("player"):
        # A union, so that each half can use its index.
        theirs = AuditEntry.objects.filter(user=player).values("pk")
        reports = AuditEntry.objects.filter(_closing(Q(player=player))).values("pk")
        found = found.filter(pk__in=theirs.union(reports))
    if reader:
        found = found.exclude(_closing(evidence.about(reader)))
    return found.order_by("-id")


def _closing(reports: Q) -> Q:
    """Matches the entries that close these reports. Naming an account would betray the report."""
    subject = Concat(Value("report:"), "id", output_field=CharField())
    return Q(subject__in=Report.objects.filter(reports).values_list(subject))


def appeals_for(moderator: User) -> QuerySet[Appeal]:
    found = Appeal.objects.select_related("sanction__user", "sanction__by")
    return found.exclude(sanction__user=moderator)
