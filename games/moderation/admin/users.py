"""The admin's pages for accounts."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import admin
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, reverse
from django.utils import timezone

from accounts import links
from accounts.auth import second_factor
from accounts.models import Link, Sanction, User
from accounts.sanctions.services import in_force, length
from games.models import Hiding, ReportStatus
from games.moderation import guards
from games.moderation.admin import effects, farming, words
from games.moderation.admin.filters import UserFilter
from games.moderation.admin.forms import (
    DeleteForm,
    MuteForm,
    RightsForm,
    SuspendForm,
    ToldForm,
)
from games.moderation.admin.section import PAGE, Act, Section, actor, by_id, split
from games.moderation.selectors import evidence, searches, suspicion
from games.moderation.selectors.games import listed
from games.moderation.services import hiding, players, renaming, rights

LATEST = 10
MUTE = Act("Mute the player", "They can play, but not chat.", "The player is muted.", MuteForm)
UNMUTE = Act("Lift the mute", "The player can chat again.", "The mute is lifted.")
SUSPEND = Act(
    "Suspend the player",
    "They cannot log in or play.",
    "The player is suspended.",
    SuspendForm,
    grave=True,
)
LIFT = Act("Lift the suspension", "The player can play again.", "The suspension is lifted.")
WARN = Act(
    "Warn the player",
    "They must acknowledge the warning in the web client, and it stays on their record.",
    "The player is warned.",
    ToldForm,
)
RENAME = Act(
    "Take the name away",
    "The account gets a neutral name everywhere at once, and nobody can register the old one. Its "
    "display name goes too. The player stays logged in, and chooses a new name once. This cannot "
    "be undone.",
    "The name is taken away.",
    ToldForm,
    grave=True,
)
HIDE_ALL = Act(
    "Hide all their messages",
    "Players can read none of the {} that are still shown, in any game or announcement. "
    "Moderators can, and can show each again. What the player writes later is not hidden, so mute "
    "them first.",
    "The messages are hidden.",
    grave=True,
)
DELETE = Act(
    "Delete the account",
    "Only at its owner's request: be sure that it is they who ask. Its running games are "
    "forfeited, and its name, address and messages erased. This cannot be undone.",
    "The account is deleted.",
    DeleteForm,
    grave=True,
)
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
    view_right = guards.VIEW_PLAYERS

    def get_urls(self) -> list[URLPattern]:
        sanctions: dict[str, tuple[Act, Callable[..., None]]] = {
            "warn": (WARN, players.warn),
            "rename": (RENAME, renaming.rename),
            "unmute": (UNMUTE, players.unmute),
            "unsuspend": (LIFT, players.lift_suspension),
        }
        return [
            self.route("", self.search, "changelist"),
            self.route("<int:id>/change/", self.show, "change"),
            self.route("<int:id>/rights/", self.set_rights, "rights", guards.ADMINISTER),
            self.route("<int:id>/reset-link/", self.reset_link, "reset_link", guards.ADMINISTER),
            self.route("<int:id>/close/", self.close, "close", guards.ADMINISTER),
            self.route("<int:id>/void/", partial(farming.void, self), "void", guards.MODERATE_GAME),
            self.route("suspects/", partial(farming.suspects, self), "suspects"),
            self.route("<int:id>/hide-all/", self.hide_all, "hide_all", guards.HIDE_MESSAGE),
            self.route("<int:id>/mute/", self.mute, "mute", guards.SANCTION_PLAYER),
            self.route("<int:id>/suspend/", self.suspend, "suspend", guards.SANCTION_PLAYER),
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
        account, moderator = searches.with_last_seen().get(pk=id), actor(request)
        theirs = {"player": account}
        reports = evidence.reports_for(moderator).filter(player=account)
        return self.page(
            request,
            "user",
            str(account),
            account=account,
            opponent=id in guards.opponents(moderator),
            has_second_factor=second_factor.device_of(account) is not None,
            sanctions=account.sanctions.select_related("appeal").order_by("-id")[:PAGE],
            unread_warnings=account.notices.filter(kind="warning", acknowledged_at=None).count(),
            away=account.away_until and account.away_until > timezone.now(),
            still_shown=hiding.count_shown(id),
            being_hidden=Hiding.objects.filter(author=id).exists(),
            wins=suspicion.odd_wins(id),
            games=listed(searches.game_ids(theirs, LATEST)),
            chat=searches.messages(theirs).order_by("-id")[:LATEST],
            reports=reports.order_by("-id")[:LATEST],
            has_case=reports.filter(status=ReportStatus.OPEN).exists(),
            audit=words.audit_lines(searches.audit_entries(theirs, moderator)[:PAGE]),
        )

    def mute(self, request: HttpRequest, id: int) -> HttpResponse:
        return self._ask_term(MUTE, players.mute, Sanction.Kind.MUTE, request, id)

    def suspend(self, request: HttpRequest, id: int) -> HttpResponse:
        act = SUSPEND._replace(effect=effects.of_suspension(User.objects.get(pk=id)))
        return self._ask_term(act, players.suspend, Sanction.Kind.SUSPENSION, request, id)

    def hide_all(self, request: HttpRequest, id: int) -> HttpResponse:
        def do(moderator: User, user_id: int, reason: str) -> str:
            return effects.of_hiding(hiding.hide_all(moderator, user_id, reason))

        act = HIDE_ALL._replace(effect=HIDE_ALL.effect.format(hiding.count_shown(id)))
        return self._ask(act, do, request, id)

    def close(self, request: HttpRequest, id: int) -> HttpResponse:
        def do(administrator: User, user_id: int, name: str, reason: str) -> None:
            if User.objects.named(name) != guards.locked(user_id):
                raise guards.Refused("That is not this account's name.")
            players.delete_account(administrator, user_id, reason)

        return self._ask(DELETE, do, request, id)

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

    def _ask_term(
        self, act: Act, service: Callable[..., None], kind: str, request: HttpRequest, id: int
    ) -> HttpResponse:
        """Asks how long to mute or suspend. That replaces a term in force, but never unawares."""

        @transaction.atomic
        def do(moderator: User, user_id: int, replaces: int | None, **fields: Any) -> str:
            current = in_force(guards.locked(user_id), kind).first()
            if current and replaces not in (None, current.pk):
                raise guards.Refused(
                    f"Since you opened this form, they got a {kind} {length(current.until)}. "
                    "Send it again to replace that."
                )
            service(moderator, user_id, **fields)
            if current and current.outlasts(fields["until"]):
                was, now = length(current.until), length(fields["until"])
                return f"The {kind} was {was}. It is shortened, and lasts {now}."
            return act.done

        return self._ask(act, do, request, id, {"in_force": in_force(User(pk=id), kind).first()})

    def _ask(
        self,
        act: Act,
        service: Callable[..., HttpResponse | str | None],
        request: HttpRequest,
        id: int,
        initial: dict[str, Any] | None = None,
    ) -> HttpResponse:
        account = User.objects.get(pk=id)
        guards.require_may_act_on(actor(request), account)
        do = partial(service, user_id=id)
        return self.ask(request, act, do, _address(id), initial, account=account)


def _address(user_id: int) -> str:
    return reverse("admin:accounts_user_change", args=[user_id])
