"""Which waiting tables suit someone who asks for a quick match."""

from collections.abc import Collection, Mapping
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from config import clock
from games.engine.clocks import SLOW_TURN
from games.engine.rules import HOUSE_RULES, Draw, Rules
from games.lobby import hosting, lists
from games.models import Game, MoveLogEntry, Seat, SeatState, Status, Visibility

# The words of a seat's `leeway`. The first two are columns that a search may leave open, and the
# third stands for all of the rule sheet's options. The last says that its player can be moved to
# another table without having asked just then.
SIZE, CLOCK, SHEET, TABLE = "players", "turn_seconds", "sheet", "table"
SHEET_OPTIONS = tuple(name for name in Rules._fields if name not in HOUSE_RULES)
# The other columns in which two tables must agree to be the same game.
FIXED = ("rated", "max_rounds", "time_limit_seconds", *Rules._fields)


def leeway(wishes: Mapping[str, Any], *, movable: bool) -> str:
    """What a search leaves to quick match."""
    left_open = [name for name in (SIZE, CLOCK) if name not in wishes]
    if wishes.get("rules", {}).keys().isdisjoint(SHEET_OPTIONS):
        left_open.append(SHEET)
    return " ".join([*left_open, TABLE] if movable else left_open)


def all_leave(word: str) -> Q:
    """The tables at which every seat is open, or is a search's with this in its leeway."""
    places = Seat.objects.filter(game=OuterRef("pk")).exclude(state=SeatState.OPEN)
    return Q(~Exists(places.exclude(leeway__contains=word)))


def plan_for(wishes: Mapping[str, Any]) -> hosting.Plan:
    """The table to open. `wishes` has some of a Plan's fields, and its `rules` some of Rules'."""
    return hosting.Plan(**{**wishes, "rules": Rules(**wishes.get("rules", {}))})


def fitting(wishes: Mapping[str, Any]) -> QuerySet[Game]:
    """The tables with the terms asked for, and with no other limit or house rule."""
    return _alike(wishes).filter(_has_size(wishes), _has_clock(wishes))


def adaptable(wishes: Mapping[str, Any]) -> QuerySet[Game]:
    """The tables that fit, or would with another size or clock, which nobody there would mind."""
    size, turn = _has_size(wishes), _has_clock(wishes)
    if SIZE in wishes:
        # A seat that the log speaks of must stay, and the newcomer needs one that does.
        used = MoveLogEntry.objects.filter(game=OuterRef("pk"), seat__gte=wishes[SIZE])
        free = Seat.objects.filter(
            game=OuterRef("pk"), state=SeatState.OPEN, number__lt=wishes[SIZE]
        )
        size |= all_leave(SIZE) & ~Exists(used) & Exists(free)
    if wishes.get(CLOCK, 0) >= SLOW_TURN:
        turn |= all_leave(CLOCK) & Q(turn_seconds__gte=SLOW_TURN)
    return _alike(wishes).filter(size, turn)


def suiting(game_id: UUID) -> QuerySet[Game]:
    """The tables that fit the wishes of everyone who waits at this one."""
    row = with_leeway(Game.objects.filter(pk=game_id)).get()
    wishes = {name: row[name] for name in (SIZE, CLOCK) if not row[f"any_{name}"]}
    tables = _with_terms(row, SHEET_OPTIONS if row["any_sheet"] else ())
    return tables.filter(_has_size(wishes), _has_clock(wishes))


def with_leeway(tables: QuerySet[Game]) -> QuerySet[Game, dict[str, Any]]:
    """Each table's id and terms, with `any_WORD` for each word of a leeway."""
    left_open = {f"any_{word}": all_leave(word) for word in (SIZE, CLOCK, SHEET, TABLE)}
    rows: QuerySet[Game, dict[str, Any]] = tables.values("id", SIZE, CLOCK, *FIXED, **left_open)
    return rows


def _alike(wishes: Mapping[str, Any]) -> QuerySet[Game]:
    plan = plan_for(wishes)
    left_open = [name for name in SHEET_OPTIONS if name not in wishes.get("rules", {})]
    return _with_terms(plan._asdict() | plan.rules._asdict(), left_open)


def _with_terms(terms: Mapping[str, Any], left_open: Collection[str]) -> QuerySet[Game]:
    """The waiting tables with these terms, and any of the sheet's values for those left open."""
    tables = waiting().filter(**{name: terms[name] for name in FIXED if name not in left_open})
    return tables.exclude(draw=Draw.ONCE_AND_PLAY) if "draw" in left_open else tables


def _has_size(wishes: Mapping[str, Any]) -> Q:
    return Q(players=wishes[SIZE]) if SIZE in wishes else Q()


def _has_clock(wishes: Mapping[str, Any]) -> Q:
    # Nobody is seated unasked where they must stay at their screen.
    return Q(turn_seconds=wishes[CLOCK]) if CLOCK in wishes else Q(turn_seconds__gte=SLOW_TURN)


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
