"""Hiding a message, showing it again, and closing a report."""

from django.db import transaction
from django.utils import timezone

from accounts import audit
from accounts.models import User
from games.models import ChatMessage, Report, ReportStatus
from games.services import chat
from games.services.moderation import guards
from games.services.moderation.guards import Refused
from games.services.yielding import yielding


def hide(actor: User, message_id: int, reason: str) -> None:
    """The text is kept, for moderators alone."""
    _set_hidden(actor, message_id, "hide_message", reason, hidden=True)


def unhide(actor: User, message_id: int, reason: str) -> None:
    _set_hidden(actor, message_id, "unhide_message", reason, hidden=False)


@yielding
def _set_hidden(actor: User, message_id: int, action: str, reason: str, *, hidden: bool) -> None:
    guards.require(actor, guards.HIDE_MESSAGE)
    reason = guards.stated(reason)
    said = ChatMessage.objects.get(pk=message_id)
    # Locked, or a message could come back just as its author's account is deleted.
    author = guards.target(actor, said.author_id)
    if not ChatMessage.objects.filter(pk=message_id, hidden=not hidden).update(hidden=hidden):
        raise Refused("This message is already hidden." if hidden else "It is not hidden.")
    chat.note_edit(said.game_id)
    subject = f"game:{said.game_id} message:{said.number}"
    audit.record(actor, action, reason, user=author, subject=subject)


def resolve(actor: User, report_id: int, reason: str) -> None:
    _close(actor, report_id, ReportStatus.RESOLVED, "resolve_report", reason)


def dismiss(actor: User, report_id: int, reason: str) -> None:
    _close(actor, report_id, ReportStatus.DISMISSED, "dismiss_report", reason)


@transaction.atomic
def _close(actor: User, report_id: int, status: ReportStatus, action: str, reason: str) -> None:
    guards.require(actor, guards.CLOSE_REPORT)
    reason = guards.stated(reason)
    report = Report.objects.get(pk=report_id)
    guards.require_no_part_in(actor, report)
    still_open = Report.objects.filter(pk=report_id, status=ReportStatus.OPEN)
    if not still_open.update(status=status, closed_at=timezone.now()):
        raise Refused("This report is already closed.")
    _erase_kept_evidence(report)
    # No account is named: a player's export lists their entries, and would betray the report.
    audit.record(actor, action, reason, subject=f"report:{report_id}")


def _erase_kept_evidence(report: Report) -> None:
    """A deleted account's words were kept only for as long as this report was open."""
    Report.objects.filter(pk=report.pk, reporter__deleted_at__isnull=False).update(reason="")
    kept = ChatMessage.objects.filter(pk=report.message_id or 0, author__deleted_at__isnull=False)
    kept.exclude(reports__status=ReportStatus.OPEN).update(text="")
