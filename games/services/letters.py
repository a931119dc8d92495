"""The words of each letter, chosen when it is sent. None means that it is out of date."""

from typing import Any
from uuid import UUID

from django.conf import settings

from accounts.mail.outbox import Message, composer
from accounts.models import User
from games.engine.events import EndReason
from games.engine.log import MOVE_TYPES
from games.models import MoveLogEntry, Report, ReportStatus, Seat, Status
from games.selectors.tables import stored
from games.store.table import Place, Table

Context = dict[str, Any]
_CALLED_OFF: dict[str, str] = {
    EndReason.HOST_LEFT: "The host left before the start.",
    EndReason.EXPIRED: "The table did not fill in time.",
    EndReason.MODERATOR: "A moderator stopped it.",
}


@composer("invitation")
def invitation(user: User, context: Context) -> Message | None:
    table = _table(context)
    held = table.place_of(user.pk) is not None and table.seat_of(user.pk) is None
    if not held or table.status != Status.WAITING:
        return None
    host = _name(table.places[0])
    return Message(
        f"{host} invites you to Crazy Eights",
        f"{host} is holding a seat for you at a table of {len(table.places)}.\n\n"
        f"Take it, or decline: {_link(table)}",
    )


@composer("your_turn")
def your_turn(user: User, context: Context) -> Message | None:
    return _reminder(user, context, "Your turn in Crazy Eights")


@composer("clock_low")
def clock_low(user: User, context: Context) -> Message | None:
    return _reminder(user, context, "Your clock is running low in Crazy Eights")


@composer("game_over")
def game_over(user: User, context: Context) -> Message | None:
    table = _table(context)
    if Seat.objects.filter(game_id=table.id, user=user, seen_seq=table.version).exists():
        return None
    if table.game is None or table.status == Status.ABORTED:
        return Message(
            "Your game of Crazy Eights is over: it was called off",
            f"{_CALLED_OFF[table.end_reason]}\n\n{_link(table)}",
        )
    if table.winner is None:
        result = "a tie"
    else:
        mine = table.winner == table.seat_of(user.pk)
        result = f"{'you' if mine else _name(table.places[table.winner])} won"
    lines = sorted(zip(table.ranks, map(_name, table.places), table.game.scores, strict=True))
    scores = "\n".join(f"{rank}. {name}: {score} points" for rank, name, score in lines)
    return Message(
        f"Your game of Crazy Eights is over: {result}",
        f"{scores}\n\nSee the game, or ask for a rematch: {_link(table)}",
    )


@composer("report")
def report(user: User, context: Context) -> Message | None:
    """The reporter's words stay in the admin, where they are escaped and access is checked."""
    number = context["report"]
    still_open = Report.objects.filter(pk=number, status=ReportStatus.OPEN)
    if not (user.is_staff and user.is_active and still_open.exists()):
        return None
    return Message(
        f"New report {number} on Crazy Eights",
        f"A player has made a report: {settings.PUBLIC_URL}/admin/games/report/{number}/change/",
    )


def _reminder(user: User, context: Context, subject: str) -> Message | None:
    table = _table(context)
    since = MoveLogEntry.objects.filter(game_id=table.id, seq__gt=context["version"])
    if table.waiting_on != user.pk or since.filter(type__in=MOVE_TYPES).exists():
        return None
    others = ", ".join(_name(place) for place in table.places if place.user_id != user.pk)
    return Message(
        subject,
        f"It is your turn in your game with {others}. If you have not moved by "
        f"{table.deadline:%A %d %B, %H:%M} UTC, the server plays this turn for you.\n\n"
        f"Play: {_link(table)}",
    )


def _table(context: Context) -> Table:
    return stored(UUID(context["game"]))


def _name(place: Place) -> str:
    return place.username or (f"the {place.bot} bot" if place.bot else "a former player")


def _link(table: Table) -> str:
    return f"{settings.PUBLIC_URL}/#/games/{table.id}"
