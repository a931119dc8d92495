"""A player tells the moderators about a player, a game or a message."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import outbox, players
from accounts.models import User
from config.api.problems import invalid
from games.models import ChatMessage, Report
from games.moderation import guards
from games.moderation.selectors import evidence
from games.play.tables import require_seat, visible
from games.play.writing import once
from games.store.receipts import Done, Key

# For each other kind of thing that can be reported: who wrote the one with this id. It takes the
# reporter's account too, and raises a Problem if they may not see it. Features add theirs.
authors: dict[str, Callable[[Any, int], User]] = {}


def file(
    reporter: User,
    reason: str,
    *,
    username: str | None = None,
    game_id: UUID | None = None,
    message: int | None = None,
    about: tuple[str, object] | None = None,
    key: Key | None = None,
) -> Report:
    def write() -> Done:
        table = visible(game_id, reporter.pk) if game_id else None
        player = players.given_in("username", username) if username else None
        if about:
            player = authors[about[0]](about[1], reporter.pk)
        said = None
        if table and message is not None:
            require_seat(table, reporter.pk)
            said = _message(table.id, message, player)
        report = Report.objects.create(
            reporter=reporter,
            reason=reason,
            player=said.author if said else player,
            game_id=game_id,
            message=said,
            subject=f"{about[0]}:{about[1]}" if about else "",
            created_at=timezone.now(),
        )
        outbox.post("report", _moderators(report), {"report": report.pk}, [outbox.Channel.MAIL])
        return Done(game_id, report.pk)

    return Report.objects.get(pk=once(key, write).first)


def _message(game_id: UUID, number: int, player: User | None) -> ChatMessage:
    said = ChatMessage.objects.filter(game_id=game_id, number=number).first()
    if said is None:
        raise invalid("message", _("This game's chat has no message with that number."))
    if player and said.author_id != player.pk:
        raise invalid("username", _("Someone else wrote that message. Leave the name out."))
    return said


def _moderators(report: Report) -> list[int]:
    """The moderators who may read the report."""
    staff = guards.staff_with(guards.CLOSE_REPORT)
    return [each.pk for each in staff if evidence.reports_for(each).filter(pk=report.pk).exists()]
