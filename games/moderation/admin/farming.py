"""The admin's pages against farming: who is suspected, and voiding a pair's games."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.moderation import guards
from games.moderation.admin.filters import PairFilter, SuspectFilter
from games.moderation.admin.forms import VoidBetweenForm
from games.moderation.admin.section import PAGE, Act, Section, actor, split
from games.moderation.selectors import suspicion
from games.moderation.services import results

VOID = Act(
    "Void their games together",
    "Every rated game in which both accounts sat is voided, for everyone who played in it: its "
    "rating changes and statistics are taken back. The players are told. This cannot be undone.",
    "The games are voided.",
    VoidBetweenForm,
    grave=True,
    template="void",
)


def suspects(section: Section, request: HttpRequest) -> HttpResponse:
    guards.require(actor(request), guards.VIEW_GAMES)
    form, found, start = SuspectFilter(request.GET), [], 0
    if form.is_valid():
        start = form.cleaned_data["after"] or 0
        since = timezone.now() - timedelta(days=form.cleaned_data["days"] or form.DAYS)
        found = suspicion.suspects(since, start, PAGE + 1)
    shown, more = split(found)
    after = more and start + PAGE
    title = "Suspected of farming"
    return section.page(
        request, "suspects", title, form=form, suspects=shown, after=after, section="suspects"
    )


def void(section: Section, request: HttpRequest, id: int) -> HttpResponse:
    """Asks for the other account, and then shows what voiding would change before it acts."""

    def do(moderator: User, other: User, reason: str, seen: int | None) -> str:
        voided = results.void_between(moderator, id, other.pk, reason, seen)
        return f"{voided} game{pluralize(voided, ' is,s are')} voided."

    account, back = User.objects.get(pk=id), reverse("admin:accounts_user_change", args=[id])
    guards.require_not_own(actor(request), id)
    given = request.POST or request.GET
    pair = PairFilter(account, given if "other" in given else None)
    if not pair.is_valid():
        status = 400 if pair.is_bound else 200
        return section.page(
            request, "void_whom", VOID.title, status, form=pair, account=account, back=back
        )
    other = pair.cleaned_data["other"]
    games = suspicion.rated_between(id, other.pk)
    return section.ask(
        request,
        VOID,
        do,
        back,
        {"other": f"#{other.pk}"},
        account=account,
        other=other,
        seen=games.count(),
        stakes=suspicion.stakes(games),
    )
