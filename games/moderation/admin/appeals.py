"""The admin's pages for appeals."""

from collections.abc import Callable
from functools import partial

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, reverse

from accounts.models import Appeal, Sanction
from games.moderation import guards
from games.moderation.admin import words
from games.moderation.admin.filters import AppealFilter
from games.moderation.admin.forms import AppealForm
from games.moderation.admin.section import PAGE, Act, Section, actor, by_id, split
from games.moderation.selectors import searches
from games.moderation.services import appeals

GRANT = Act(
    "Grant the appeal",
    "The sanction that is in force is lifted. No seat or table is given back.",
    "The appeal is granted, and the sanction is lifted.",
    AppealForm,
)
REFUSE = Act(
    "Refuse the appeal",
    "The sanction stays as it is. The player can appeal only once against each.",
    "The appeal is refused.",
    AppealForm,
)


@admin.register(Appeal)
class Appeals(Section):
    view_right = guards.VIEW_PLAYERS

    def get_urls(self) -> list[URLPattern]:
        acts = {"grant": (GRANT, appeals.grant), "refuse": (REFUSE, appeals.refuse)}
        return [
            self.route("", self.queue, "changelist"),
            self.route("<int:id>/change/", self.show, "change"),
            *(
                self.route(
                    f"<int:id>/{name}/", partial(self._ask, *how), name, guards.SANCTION_PLAYER
                )
                for name, how in acts.items()
            ),
        ]

    def queue(self, request: HttpRequest) -> HttpResponse:
        form, found = AppealFilter(request.GET), []
        status = request.GET.get("status") or Appeal.Status.OPEN
        waiting = status == Appeal.Status.OPEN
        if form.is_valid():
            rows = _readable(request)
            rows = rows if status == "any" else rows.filter(status=status)
            found = by_id(rows, form.cleaned_data["after"], oldest_first=waiting)
        shown, last = split(found)
        title = "Open appeals, oldest first" if waiting else "Appeals, newest first"
        return self.page(
            request, "appeals", title, form=form, appeals=shown, after=last and last.pk
        )

    def show(self, request: HttpRequest, id: int) -> HttpResponse:
        appeal, barred = _readable(request).get(pk=id), ""
        try:
            appeals.require_may_decide(actor(request), appeal.sanction)
        except guards.Forbidden as refusal:
            barred = str(refusal)
        theirs = {"player": appeal.sanction.user}
        return self.page(
            request,
            "appeal",
            f"Appeal {id}",
            appeal=appeal,
            barred=barred,
            successor=_successor(appeal),
            chat=searches.messages(theirs).order_by("-id")[:20],
            audit=words.audit_lines(searches.audit_entries(theirs, actor(request))[:PAGE]),
        )

    def _ask(
        self, act: Act, decide: Callable[..., None], request: HttpRequest, id: int
    ) -> HttpResponse:
        appeal, back = _readable(request).get(pk=id), reverse("admin:accounts_appeal_changelist")
        appeals.require_may_decide(actor(request), appeal.sanction)
        current = appeals.at_stake(appeal.sanction)
        return self.ask(
            request,
            act,
            partial(decide, appeal_id=id),
            back,
            account=appeal.sanction.user,
            about=appeal.text,
            seen=current and current.pk,
            successor=_successor(appeal),
        )


def _successor(appeal: Appeal) -> Sanction | None:
    """The sanction in force, if an open appeal was made against an earlier one."""
    current = appeals.at_stake(appeal.sanction)
    return current if appeal.status == Appeal.Status.OPEN and current != appeal.sanction else None


def _readable(request: HttpRequest) -> QuerySet[Appeal]:
    return searches.appeals_for(actor(request))
