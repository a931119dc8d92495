"""What moderation keeps about an account: its export, and what its deletion leaves."""

from django.db.models import Q
from django_otp.plugins.otp_totp.models import TOTPDevice

from accounts.auth import second_factor
from accounts.models import Notice, RecoveryCode, RetiredName, Sanction, User
from accounts.personal_data.registry import register
from accounts.sanctions import names, notices
from accounts.sanctions import services as sanctions
from games.engine.log import Fields
from games.models import ChatMessage, Hiding, Report, ReportStatus


def erase_words(author_id: int) -> None:
    """Erases a deleted account's messages, but for those in the games of a case that is open."""
    open_reports = Report.objects.filter(player=author_id, status=ReportStatus.OPEN)
    evidence = Q(pk__in=[])
    if open_reports.exists():
        since = Q(closed_at=None) | Q(closed_at__gte=open_reports.earliest("id").created_at)
        in_the_case = Report.objects.filter(since, player=author_id, game__isnull=False)
        evidence = Q(game__in=in_the_case.values("game"))
    ChatMessage.objects.filter(author=author_id).exclude(evidence).exclude(text="").update(text="")


def _retire_name(user: User) -> None:
    """Retires the name if deleting the account would be a way back to it with a clean record."""
    account = User.objects.get(pk=user.pk)
    account.retired_names.update(owner=None)
    reported = account.reports_against.filter(status=ReportStatus.OPEN).exists()
    if account.username and (account.suspended or reported):
        names.retire(account.username)


def _export_sanctions(user: User) -> list[Fields]:
    return list(map(sanctions.describe, user.sanctions.select_related("appeal").order_by("id")))


def _export_notices(user: User) -> list[Fields]:
    return [notices.describe(notice, user.language) for notice in user.notices.order_by("id")]


register(RetiredName, erase=_retire_name, withheld="Only digests.")
register(
    Sanction,
    erase=lambda user: user.sanctions.all().delete(),
    export={"sanctions": _export_sanctions},
)
register(
    Notice,
    erase=lambda user: user.notices.all().delete(),
    export={"notices": _export_notices},
)
register(
    Hiding,
    erase=lambda user: Hiding.objects.filter(author=user).delete(),
    withheld="It lasts for seconds, and each message that it hides gets an audit entry.",
)
for _model in (TOTPDevice, RecoveryCode):
    register(_model, erase=second_factor.erase, withheld="Only secrets.")


def _erase_reports(user: User) -> None:
    erase_words(user.pk)
    Report.objects.filter(reporter=user).exclude(status=ReportStatus.OPEN).update(reason="")


def _export_reports(user: User) -> list[object]:
    reports = Report.objects.filter(reporter=user).order_by("id")
    return list(reports.values("id", "game", "reason", "status", "created_at"))


register(Report, erase=_erase_reports, export={"reports": _export_reports})
