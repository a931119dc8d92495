"""Settling all the open reports about one player at once."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Sanction, User
from accounts.sanctions import services as sanctions
from games.models import Report, ReportStatus
from games.moderation import guards
from games.moderation.guards import Forbidden, Refused
from games.moderation.services import chat as moderated_chat
from games.moderation.services import hiding, players, renaming
from games.moderation.services.hiding import Hidden
from games.store import locks


class Verdict(NamedTuple):
    status: str = ReportStatus.RESOLVED
    sanction: str = ""  # A warning, a mute or a suspension.
    until: datetime | None = None  # None is for good.
    rename: bool = False
    hide_all: bool = False
    hide: Collection[int] = ()
    last_report: int | None = None  # Later ones were not read, and stay open.

    @property
    def has_remedy(self) -> bool:
        return bool(self.sanction or self.rename or self.hide_all or self.hide)


class Settled(NamedTuple):
    closed: int
    hidden: Hidden


@transaction.atomic
def settle(actor: User, user_id: int, verdict: Verdict, reason: str) -> Settled:
    """Closes a player's open reports and applies the verdict.

    All of it or nothing, with an audit entry for each report, message and sanction. The worker
    hides what is left of a flood of messages.
    """
    guards.require(actor, guards.CLOSE_REPORT)
    reason = guards.stated(reason)
    if verdict.status == ReportStatus.DISMISSED and verdict.has_remedy:
        raise Refused("Dismissing means that nothing needed doing. Resolve the reports instead.")
    waiting = Report.objects.filter(player=user_id, status=ReportStatus.OPEN).order_by("id")
    locks.take(accounts=[user_id, *waiting.values_list("reporter", flat=True)])
    guards.require_not_own(actor, user_id)
    reports = _closable(actor, waiting, verdict.last_report)
    moderated_chat.close_all(actor, reports, verdict.status, reason)
    # Each remedy locks some of these games, and the order of locks wants them all at once.
    if verdict.has_remedy:
        locks.take(games=locks.games_naming(user_id))
    hidden = _hide(actor, user_id, verdict, reason)
    if verdict.sanction:
        _sanction(actor, user_id, verdict, reason)
    if verdict.rename:
        renaming.rename(actor, user_id, reason)
    return Settled(len(reports), hidden)


def _hide(actor: User, user_id: int, verdict: Verdict, reason: str) -> Hidden:
    if verdict.hide_all:
        return hiding.hide_all_if_any(actor, user_id, reason) or Hidden()
    return hiding.hide_chosen(actor, user_id, verdict.hide, reason) if verdict.hide else Hidden()


def _closable(actor: User, waiting: QuerySet[Report], last_report: int | None) -> list[Report]:
    reports = list(waiting.filter(pk__lte=last_report) if last_report else waiting)
    if not reports:
        raise Refused("These reports are already closed.")
    barred = guards.parts_in(actor, reports)
    if len(barred) == len(reports):
        raise Forbidden(barred[reports[0]])
    return [report for report in reports if report not in barred]


def _sanction(actor: User, user_id: int, verdict: Verdict, reason: str) -> None:
    if verdict.sanction == Sanction.Kind.WARNING:
        return players.warn(actor, user_id, reason)
    current = sanctions.in_force(User(pk=user_id), verdict.sanction).first()
    if current and current.outlasts(verdict.until):
        raise Refused(
            f"That would shorten their {current.kind}, which is {sanctions.length(current.until)}."
            " Choose no sanction to leave it as it is."
        )
    if verdict.sanction == Sanction.Kind.MUTE:
        return players.mute(actor, user_id, verdict.until, reason, shown=True)
    return players.suspend(actor, user_id, verdict.until, reason)
