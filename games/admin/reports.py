from collections.abc import Callable, Sequence
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, reverse

from accounts.models import User
from games.admin import words
from games.admin.filters import ReportFilter
from games.admin.section import Act, Section, actor, by_id, split
from games.models import Report, ReportStatus
from games.selectors import evidence, searches
from games.services.moderation import guards, talk

RESOLVE = Act(
    "Resolve the report",
    "It leaves the queue as dealt with. This does nothing to the player or the game.",
    "The report is resolved.",
)
DISMISS = Act(
    "Dismiss the report", "It leaves the queue as needing no action.", "The report is dismissed."
)


@admin.register(Report)
class Reports(Section):
    view_right = "games.view_report"

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("", self.queue, "changelist"),
            self.route("<int:id>/change/", self.show, "change"),
            self.route("<int:id>/resolve/", self.resolve, "resolve", guards.CLOSE_REPORT),
            self.route("<int:id>/dismiss/", self.dismiss, "dismiss", guards.CLOSE_REPORT),
        ]

    def queue(self, request: HttpRequest) -> HttpResponse:
        form, found = ReportFilter(request.GET), []
        status = request.GET.get("status") or ReportStatus.OPEN
        waiting = status == ReportStatus.OPEN
        if form.is_valid():
            rows = (
                evidence.reports() if status == "any" else evidence.reports().filter(status=status)
            )
            if player := form.cleaned_data["player"]:
                rows = rows.filter(player=player)
            found = by_id(rows, form.cleaned_data["after"], oldest_first=waiting)
        reports, last = split(found)
        title = "Open reports, oldest first" if waiting else "Reports, newest first"
        cases = _cases(request, reports)
        return self.page(request, "reports", title, form=form, after=last and last.pk, **cases)

    def show(self, request: HttpRequest, id: int) -> HttpResponse:
        cases = _cases(request, [evidence.reports().get(pk=id)])
        audit = words.audit_lines(searches.audit_entries({}).filter(subject=f"report:{id}"))
        return self.page(request, "report", f"Report {id}", audit=audit, **cases)

    def resolve(self, request: HttpRequest, id: int) -> HttpResponse:
        return self._close(request, id, RESOLVE, talk.resolve)

    def dismiss(self, request: HttpRequest, id: int) -> HttpResponse:
        return self._close(request, id, DISMISS, talk.dismiss)

    def _close(
        self, request: HttpRequest, id: int, act: Act, close: Callable[[User, int, str], None]
    ) -> HttpResponse:
        report, back = evidence.reports().get(pk=id), reverse("admin:games_report_changelist")
        guards.require_no_part_in(actor(request), report)
        return self.ask(request, act, lambda by, reason: close(by, id, reason), back, report=report)


def _cases(request: HttpRequest, reports: Sequence[Report]) -> dict[str, Any]:
    """The evidence, and what a page needs so as to offer only acts that this moderator may do."""
    parts = guards.parts_in(actor(request), reports)
    return {
        "cases": [(case, parts.get(case.report)) for case in evidence.cases(reports)],
        "opponents": guards.opponents(actor(request)),
    }
