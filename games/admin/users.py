from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, reverse

from accounts import links
from accounts.models import Link, User
from games.admin import words
from games.admin.filters import UserFilter
from games.admin.forms import MuteForm, RightsForm, SuspendForm
from games.admin.section import PAGE, Act, Section, actor, by_id, split
from games.projections.game import game_view
from games.selectors import searches
from games.services.moderation import guards, players, rights
from games.store.load import load_many

LATEST = 10
MUTE = Act("Mute the player", "They can play, but not chat.", "The player is muted.", MuteForm)
UNMUTE = Act("Lift the mute", "The player can chat again.", "The mute is lifted.")
SUSPEND = Act(
    "Suspend the player",
    "They cannot log in or play, and their turns time out. They lose their waiting tables, seats "
    "and invitations. A suspension for good also forfeits their running games. Lifting it gives "
    "nothing back.",
    "The player is suspended.",
    SuspendForm,
    grave=True,
)
LIFT = Act("Lift the suspension", "The player can play again.", "The suspension is lifted.")
RIGHTS = Act(
    "Change the rights",
    "An account with any group or permission can log in to the admin.",
    "The rights are changed.",
    RightsForm,
)
RESET_LINK = Act(
    "Make a reset link",
    "Whoever has the link can set this member's password. Be sure that it is they who ask.",
)


@admin.register(User)
class Users(Section):
    view_right = "accounts.view_user"

    def get_urls(self) -> list[URLPattern]:
        sanctions: dict[str, tuple[Act, Callable[..., None]]] = {
            "mute": (MUTE, players.mute),
            "unmute": (UNMUTE, players.unmute),
            "suspend": (SUSPEND, players.suspend),
            "unsuspend": (LIFT, players.lift_suspension),
        }
        return [
            self.route("", self.search, "changelist"),
            self.route("<int:id>/change/", self.show, "change"),
            self.route("<int:id>/rights/", self.set_rights, "rights", guards.ADMINISTER),
            self.route("<int:id>/reset-link/", self.reset_link, "reset_link", guards.ADMINISTER),
            *(
                self.route(
                    f"<int:id>/{name}/", partial(self._ask, *how), name, guards.SANCTION_PLAYER
                )
                for name, how in sanctions.items()
            ),
        ]

    def search(self, request: HttpRequest) -> HttpResponse:
        form, found = UserFilter(request.GET), []
        if form.is_valid():
            rows = searches.users(form.cleaned_data, by_address=actor(request).is_superuser)
            found = by_id(rows, form.cleaned_data["after"])
        accounts, last = split(found)
        return self.page(
            request, "users", "Players", form=form, accounts=accounts, after=last and last.pk
        )

    def show(self, request: HttpRequest, id: int) -> HttpResponse:
        account, moderator = User.objects.get(pk=id), actor(request)
        theirs = {"player": account}
        return self.page(
            request,
            "user",
            str(account),
            account=account,
            in_reach=not (account.deleted_at or account.is_superuser or id == moderator.pk),
            opponent=id in guards.opponents(moderator),
            games=[game_view(t, None) for t in load_many(searches.game_ids(theirs, LATEST))],
            chat=searches.messages(theirs).order_by("-id")[:LATEST],
            reports=account.reports_against.order_by("-id")[:LATEST],
            audit=words.audit_lines(searches.audit_entries(theirs)[:PAGE]),
        )

    def set_rights(self, request: HttpRequest, id: int) -> HttpResponse:
        account = User.objects.get(pk=id)
        held = {"groups": account.groups.all(), "permissions": account.user_permissions.all()}
        return self._ask(RIGHTS, rights.set_rights, request, id, held)

    def reset_link(self, request: HttpRequest, id: int) -> HttpResponse:
        def show_once(administrator: User, user_id: int, reason: str) -> HttpResponse:
            return self.page(
                request,
                "reset_link",
                "Reset link",
                link=players.reset_link(administrator, user_id, reason),
                hours=links.HOURS[Link.Purpose.RESET],
                account=User.objects.get(pk=user_id),
            )

        return self._ask(RESET_LINK, show_once, request, id)

    def _ask(
        self,
        act: Act,
        service: Callable[..., HttpResponse | None],
        request: HttpRequest,
        id: int,
        initial: dict[str, Any] | None = None,
    ) -> HttpResponse:
        account, back = User.objects.get(pk=id), reverse("admin:accounts_user_change", args=[id])
        guards.require_in_reach(actor(request), account)
        if act in (SUSPEND, RESET_LINK):
            guards.require_no_opponent(actor(request), account)
        return self.ask(request, act, partial(service, user_id=id), back, initial, account=account)
