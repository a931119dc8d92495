"""Which games are old enough to delete, and which of those are spared."""

from datetime import datetime

from django.db.models import Q, QuerySet

from games.models import OPEN, Game, Report, ReportStatus
from games.tournaments.models import Tournament


def ended(before: datetime) -> QuerySet[Game]:
    return Game.objects.filter(finished_at__lt=before).exclude(status__in=OPEN)


def reported() -> Q:
    """The games that an open report is about, or about one of whose messages."""
    reports = Report.objects.filter(status=ReportStatus.OPEN)
    return Q(pk__in=reports.filter(game__isnull=False).values("game")) | Q(
        pk__in=reports.filter(message__isnull=False).values("message__game")
    )


def in_a_running_tournament() -> Q:
    return Q(tournament_id__in=Tournament.objects.filter(status__in=OPEN).values("pk"))


def deletable(before: datetime) -> QuerySet[Game]:
    return ended(before).exclude(reported()).exclude(in_a_running_tournament())
