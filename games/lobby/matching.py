"""Which waiting tables suit someone who asks for a quick match."""

from collections.abc import Collection, Mapping
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from config import clock
from games.engine.clocks import SLOW_TURN
from games.engine.rules import Rules
from games.lobby import hosting, lists
from games.models import Game, Seat, SeatState, Status, Visibility

# The columns in which two tables must agree to be the same game.
TERMS = ("players", "turn_seconds", "rated", "max_rounds", "time_limit_seconds", *Rules._fields)


def plan_for(wishes: Mapping[str, Any]) -> hosting.Plan:
    """The table to open. `wishes` has some of a Plan's fields, and its `rules` some of Rules'."""
    return hosting.Plan(**{**wishes, "rules": Rules(**wishes.get("rules", {}))})


def fitting(wishes: Mapping[str, Any]) -> QuerySet[Game]:
    """The tables with the terms asked for, and the usual ones otherwise, but for size and clock."""
    plan = plan_for(wishes)
    asked = plan._asdict() | plan.rules._asdict()
    columns = {name: asked[name] for name in TERMS}
    if "players" not in wishes:
        del columns["players"]
    if "turn_seconds" not in wishes:
        # Nobody is seated unasked where they must stay at their screen.
        del columns["turn_seconds"]
        columns["turn_seconds__gte"] = SLOW_TURN
    return waiting().filter(**columns)


def like(game_id: UUID) -> QuerySet[Game]:
    """The tables with just the terms of this one."""
    return waiting().filter(**Game.objects.values(*TERMS).get(pk=game_id))


def waiting() -> QuerySet[Game]:
    """The public tables that wait for players, oldest first, but for practice."""
    tables = Game.objects.filter(
        status=Status.WAITING, visibility=Visibility.PUBLIC, decks="", expires_at__gt=clock.now()
    )
    return tables.order_by("created_at", "id")


def first_open_to(party: Collection[User], tables: QuerySet[Game]) -> UUID | None:
    """The first of these tables at which everyone in the party would be welcome."""
    now = clock.now()
    # Someone who is away would hold up the strangers whom they joined.
    if any(user.away_until and user.away_until > now for user in party):
        return None
    places = Seat.objects.filter(game=OuterRef("pk"))
    for user in party:
        free_or_own = places.filter(Q(state=SeatState.OPEN) | Q(user=user))
        unsuited = places.filter(
            Q(user__away_until__gt=now) | Q(user__is_bot_account=not user.is_bot_account)
        )
        tables = tables.filter(Exists(free_or_own), ~Exists(unsuited), lists.welcomes(user.pk))
    return tables.values_list("id", flat=True).first()
