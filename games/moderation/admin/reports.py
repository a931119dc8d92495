"""The admin's pages for reports and cases."""

from collections.abc import Callable, Sequence
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import pluralize
from django.urls import URLPattern, reverse

from accounts.models import User
from games.models import Report, ReportStatus
from games.moderation import guards
from games.moderation.admin import effects, words
from games.moderation.admin.filters import ReportFilter
from games.moderation.admin.forms import CaseForm
from games.moderation.admin.section import Act, Section, actor, by_id, split
from games.moderation.selectors import cases, evidence, searches
from games.moderation.services import chat, hiding
from games.moderation.services.cases import Verdict, settle

# How many reports, messages and sanctions of each player are shown.
IN_THE_QUEUE, IN_A_CASE = 3, 100
RESOLVE = Act(
    "Resolve the report",
    "It leaves the queue as dealt with, and whoever filed it is told so. This does nothing to the "
    "player or the game.",
    "The report is resolved.",
)
DISMISS = Act(
    "Dismiss the report",
    "It leaves the queue as needing no action, and whoever filed it is told so.",
    "The report is dismissed.",
)
SETTLE = Act("Settle the case", "", "The case is settled.", CaseForm, template="case")


@admin.register(Report)
class Reports(Section):
    view_right = "games.view_report"

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("", self.queue, "changelist"),
            self.route("case/<int:id>/", self.case, "case", guards.CLOSE_REPORT),
            self.route("<int:id>/change/", self.show, "change"),
            self.route("<int:id>/resolve/", self.resolve, "resolve", guards.CLOSE_REPORT),
            self.route("<int:id>/dismiss/", self.dismiss, "dismiss", guards.CLOSE_REPORT),
        ]

    def queue(self, request: HttpRequest) -> HttpResponse:
        form, found = ReportFilter(request.GET), []
        status = request.GET.get("status") or ReportStatus.OPEN
        waiting = status == ReportStatus.OPEN
        if form.is_valid():
            rows = evidence.reports_for(actor(request))
            if player := form.cleaned_data["player"]:
                rows = rows.filter(player=player)
            if waiting:
                rows = cases.first_of_each(rows)
            elif status != "any":
                rows = rows.filter(status=status)
            found = by_id(rows, form.cleaned_data["after"], oldest_first=waiting)
        reports, last = split(found)
        players = [report.player for report in reports if waiting and report.player]
        by_player = cases.about(players, IN_THE_QUEUE)
        single = _with_evidence(request, [r for r in reports if r.player_id not in by_player])
        return self.page(
            request,
            "reports",
            "Open cases, oldest first" if waiting else "Reports, newest first",
            form=form,
            after=last and last.pk,
            appeals_waiting=searches.appeals_for(actor(request)).filter(status="open").count(),
            cards=[(by_player.get(r.player_id), single.get(r)) for r in reports],
        )

    def case(self, request: HttpRequest, id: int) -> HttpResponse:
        """The player's open reports and own words, with the one form that settles them."""

        def do(moderator: User, reason: str, **chosen: Any) -> str:
            closed, hidden = settle(moderator, id, Verdict(**chosen), reason)
            return (
                f"The case is settled: {closed} report{pluralize(closed)} {chosen['status']}. "
                f"{effects.of_hiding(hidden)}"
            )

        account = User.objects.get(pk=id)
        guards.require_not_own(actor(request), id)
        case = cases.about([account], IN_A_CASE)[id]
        return self.ask(
            request,
            SETTLE,
            do,
            reverse("admin:games_report_changelist"),
            {"last_report": case.last_report},
            title=f"The case of {account}",
            account=account,
            case=case,
            **_limits(actor(request), case),
            still_shown=hiding.count_shown(id),
            suspension=effects.of_suspension(account),
        )

    def show(self, request: HttpRequest, id: int) -> HttpResponse:
        report = evidence.reports_for(actor(request)).get(pk=id)
        audit = words.audit_lines(searches.audit_entries({}).filter(subject=f"report:{id}"))
        single = _with_evidence(request, [report])[report]
        return self.page(request, "report", f"Report {id}", audit=audit, single=single)

    def resolve(self, request: HttpRequest, id: int) -> HttpResponse:
        return self._close(request, id, RESOLVE, chat.resolve)

    def dismiss(self, request: HttpRequest, id: int) -> HttpResponse:
        return self._close(request, id, DISMISS, chat.dismiss)

    def _close(
        self, request: HttpRequest, id: int, act: Act, close: Callable[[User, int, str], None]
    ) -> HttpResponse:
        report = evidence.reports_for(actor(request)).get(pk=id)
        back = reverse("admin:games_report_changelist")
        guards.require_no_part_in(actor(request), report)
        return self.ask(request, act, lambda by, reason: close(by, id, reason), back, report=report)


def _with_evidence(request: HttpRequest, reports: Sequence[Report]) -> dict[Report, dict[str, Any]]:
    """Each report with its evidence, and why this moderator may not close it, if so."""
    parts = guards.parts_in(actor(request), reports)
    return {
        case.report: case._asdict() | {"barred": parts.get(case.report)}
        for case in evidence.cases(reports)
    }


def _limits(moderator: User, case: cases.PlayerCase) -> dict[str, Any]:
    """What this moderator may not do in the case, so that the form does not offer it."""
    parts = guards.parts_in(moderator, case.reports)
    no_remedy = "This account has been deleted." if case.player.deleted_at else ""
    try:
        guards.require_may_act_on(moderator, case.player)
    except guards.Forbidden as refusal:
        no_remedy = str(refusal)
    all_barred = len(parts) == len(case.reports)
    return {
        "reports": [(report, parts.get(report)) for report in case.reports],
        "barred": next(iter(parts.values()), "") if all_barred else "",
        "no_remedy": no_remedy,
    }
