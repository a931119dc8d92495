"""Hiding a message, showing it again, and closing reports."""

from collections.abc import Sequence
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts.models import Notice, User
from accounts.sanctions import audit
from games.chat import services as chat
from games.models import ChatMessage, Report, ReportStatus
from games.moderation import guards
from games.moderation.guards import Refused
from games.moderation.personal_data import erase_words
from games.moderation.services import notices
from games.store import locks

# The audit log's action, and the reporter's notice.
_CLOSINGS: dict[str, tuple[str, Notice.Kind]] = {
    ReportStatus.RESOLVED: ("resolve_report", Notice.Kind.REPORT_RESOLVED),
    ReportStatus.DISMISSED: ("dismiss_report", Notice.Kind.REPORT_DISMISSED),
}


def hide(actor: User, message_id: int, reason: str) -> None:
    """Hides a message from players. Its text is kept, for moderators alone."""
    _set_hidden(actor, message_id, "hide_message", reason, hidden=True)


def unhide(actor: User, message_id: int, reason: str) -> None:
    _set_hidden(actor, message_id, "unhide_message", reason, hidden=False)


@transaction.atomic
def _set_hidden(actor: User, message_id: int, action: str, reason: str, *, hidden: bool) -> None:
    guards.require(actor, guards.HIDE_MESSAGE)
    reason = guards.stated(reason)
    said = ChatMessage.objects.get(pk=message_id)
    # Locked, or a message could come back just as its author's account is deleted.
    author = guards.target(actor, said.author_id)
    if not ChatMessage.objects.filter(pk=message_id, hidden=not hidden).update(hidden=hidden):
        raise Refused("This message is already hidden." if hidden else "It is not hidden.")
    audit.record(actor, action, reason, user=author, subject=subject(said.game_id, said.number))
    chat.note_edits([said.game_id])


def resolve(actor: User, report_id: int, reason: str) -> None:
    _close(actor, report_id, ReportStatus.RESOLVED, reason)


def dismiss(actor: User, report_id: int, reason: str) -> None:
    _close(actor, report_id, ReportStatus.DISMISSED, reason)


@transaction.atomic
def _close(actor: User, report_id: int, status: ReportStatus, reason: str) -> None:
    guards.require(actor, guards.CLOSE_REPORT)
    reason = guards.stated(reason)
    report = Report.objects.get(pk=report_id)
    guards.require_no_part_in(actor, report)
    locks.take(accounts=filter(None, [report.player_id, report.reporter_id]))
    close_all(actor, [report], status, reason)


def close_all(actor: User, reports: Sequence[Report], status: str, reason: str) -> None:
    """Closes reports about one player, and tells those who filed them.

    The caller locks that account and the reporters', or a deletion at the same moment could leave
    its words behind.
    """
    action, kind = _CLOSINGS[status]
    rows = Report.objects.filter(pk__in=[report.pk for report in reports])
    now = timezone.now()
    if rows.filter(status=ReportStatus.OPEN).update(status=status, closed_at=now) < len(reports):
        raise Refused("This report is already closed.")
    # A deleted account's words were kept only for as long as these were open.
    rows.filter(reporter__deleted_at__isnull=False).update(reason="")
    if gone := User.objects.filter(pk=reports[0].player_id or 0).exclude(deleted_at=None).first():
        erase_words(gone.pk)
    # No account is named: a player's export lists their entries, and would betray the report.
    audit.record_each(actor, action, reason, (f"report:{report.pk}" for report in reports))
    notices.leave_all(
        Notice(
            user_id=report.reporter_id,
            kind=kind,
            facts={"made": report.created_at},
            game_id=report.game_id,
            at=now,
        )
        for report in reports
    )


def subject(game_id: UUID, number: int) -> str:
    """How the audit log names a message."""
    return f"game:{game_id} message:{number}"
