"""Moderation's mail: reports and appeals for moderators, and notices for players."""

from django.conf import settings

from accounts.mail.mime import Message
from accounts.models import Appeal, User
from accounts.outbox import Channel, Context, composer
from games.models import ReportStatus
from games.moderation.selectors import evidence


@composer("report", channels=[Channel.MAIL])
def report(user: User, context: Context) -> Message | None:
    """Tells of a report. Its words stay in the admin, which escapes them and checks access."""
    number = context["report"]
    still_open = evidence.reports_for(user).filter(pk=number, status=ReportStatus.OPEN)
    if not (user.is_staff and user.is_active and still_open.exists()):
        return None
    return Message(
        f"New report {number} on Crazy Eights",
        f"A player has made a report: {settings.PUBLIC_URL}/admin/games/report/{number}/change/",
    )


@composer("notice")
def _notice(user: User, context: Context) -> Message | None:
    notice = user.notices.filter(pk=context["notice"], acknowledged_at=None).first()
    if notice is None:
        return None
    url = f"{settings.PUBLIC_URL}/#/notices"
    reason = f"The moderator wrote: {notice.reason}\n\n" if notice.reason else ""
    return Message(
        "A notice from the moderators of Crazy Eights",
        f"{notice.text}\n\n{reason}Your account is {user.username}. Its notices: {url}",
        url,
    )


@composer("appeal", switch="report")
def _appeal(user: User, context: Context) -> Message | None:
    number = context["appeal"]
    waiting = Appeal.objects.filter(pk=number, status=Appeal.Status.OPEN)
    if not (user.is_staff and user.is_active and waiting.exists()):
        return None
    url = f"{settings.PUBLIC_URL}/admin/accounts/appeal/{number}/change/"
    return Message(f"New appeal {number} on Crazy Eights", f"A player has appealed: {url}", url)
