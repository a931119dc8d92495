"""The mail that tells moderators of a report."""

from django.conf import settings

from accounts.models import User
from accounts.notify.outbox import Channel, Context, Message, composer
from games.models import ReportStatus
from games.selectors import evidence


@composer("report", channels=[Channel.MAIL])
def report(user: User, context: Context) -> Message | None:
    """The reporter's words stay in the admin, where they are escaped and access is checked."""
    number = context["report"]
    still_open = evidence.reports_for(user).filter(pk=number, status=ReportStatus.OPEN)
    if not (user.is_staff and user.is_active and still_open.exists()):
        return None
    return Message(
        f"New report {number} on Crazy Eights",
        f"A player has made a report: {settings.PUBLIC_URL}/admin/games/report/{number}/change/",
    )
