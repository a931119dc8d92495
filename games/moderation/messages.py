"""Moderation's mail: reports and appeals for moderators, and notices for players."""

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.mail.mime import Message
from accounts.models import Appeal, User
from accounts.outbox import Channel, Context, composer
from accounts.sanctions.notice_texts import text_of
from games.models import ReportStatus
from games.moderation.selectors import evidence


@composer("report", channels=[Channel.MAIL])
def report(user: User, context: Context) -> Message | None:
    """Tells of a report. Its words stay in the admin, which escapes them and checks access."""
    number = context["report"]
    still_open = evidence.reports_for(user).filter(pk=number, status=ReportStatus.OPEN)
    if not (user.is_staff and user.is_active and still_open.exists()):
        return None
    url = f"{settings.PUBLIC_URL}/admin/games/report/{number}/change/"
    return Message(
        _("New report {number} on Crazy Eights").format(number=number),
        _("A player has made a report: {link}").format(link=url),
    )


@composer("notice")
def _notice(user: User, context: Context) -> Message | None:
    notice = user.notices.filter(pk=context["notice"], acknowledged_at=None).first()
    if notice is None:
        return None
    url = f"{settings.PUBLIC_URL}/#/notices"
    paragraphs = [text_of(notice)]
    if notice.reason:
        paragraphs.append(_("The moderator wrote: {reason}").format(reason=notice.reason))
    foot = _("Your account is {username}. Its notices: {link}")
    paragraphs.append(foot.format(username=user.username, link=url))
    return Message(_("A notice from the moderators of Crazy Eights"), "\n\n".join(paragraphs), url)


@composer("appeal", switch="report")
def _appeal(user: User, context: Context) -> Message | None:
    number = context["appeal"]
    waiting = Appeal.objects.filter(pk=number, status=Appeal.Status.OPEN)
    if not (user.is_staff and user.is_active and waiting.exists()):
        return None
    url = f"{settings.PUBLIC_URL}/admin/accounts/appeal/{number}/change/"
    return Message(
        _("New appeal {number} on Crazy Eights").format(number=number),
        _("A player has appealed: {link}").format(link=url),
        url,
    )
