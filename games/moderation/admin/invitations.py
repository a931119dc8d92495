"""The admin's pages for invitations to the server."""

from functools import partial

from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, reverse

from accounts.auth.invitations import DAYS, waiting
from accounts.models import ServerInvitation, User
from games.moderation import guards
from games.moderation.admin.section import Act, Section
from games.moderation.services import invitations

_LIST = "admin:accounts_serverinvitation_changelist"
INVITE = Act(
    "Invite someone",
    f"You get a link with which one person can make an account within {DAYS} days, even while "
    "registration is closed.",
)
WITHDRAW = Act("Withdraw the invitation", "Its link stops working.", "The invitation is withdrawn.")


@admin.register(ServerInvitation)
class Invitations(Section):
    view_right = guards.ADMINISTER

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("", self.list_all, "changelist"),
            self.route("add/", self.add, "add", guards.ADMINISTER),
            self.route("<int:id>/withdraw/", self.withdraw, "withdraw", guards.ADMINISTER),
        ]

    def list_all(self, request: HttpRequest) -> HttpResponse:
        found, is_open = waiting().order_by("-id"), settings.REGISTRATION == "open"
        return self.page(request, "invitations", "Invitations", invitations=found, is_open=is_open)

    def add(self, request: HttpRequest) -> HttpResponse:
        def show_once(administrator: User, reason: str) -> HttpResponse:
            link = invitations.invite(administrator, reason)
            return self.page(request, "invitation_link", "Invitation", link=link, days=DAYS)

        return self.ask(request, INVITE, show_once, reverse(_LIST))

    def withdraw(self, request: HttpRequest, id: int) -> HttpResponse:
        do = partial(invitations.withdraw, invitation_id=id)
        return self.ask(request, WITHDRAW, do, reverse(_LIST), about=f"Invitation {id}")
