"""Asking for a login link, and following one."""

from django.conf import settings
from django.http import HttpResponse
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request

from accounts.api.base import AccountView, AddressedView
from accounts.api.login import Login, logged_in
from accounts.api.mailed import LinkOwner, MailedLink, ResetRequest, describe_link
from accounts.api.me import Accepted
from accounts.auth import login_links
from config.api.endpoint import ApiView, accepted, endpoint, reply
from config.api.fields import Shape

_LINK = {"token": "the end of the link"}


class LoginLink(Shape):
    url = serializers.CharField()
    qr = serializers.ListField(
        child=serializers.CharField(),
        help_text="The rows of its QR code, with 1 for dark. Leave a light margin of four.",
    )


class RequestView(AddressedView):
    @endpoint(
        "request_login_link",
        "Have a login link mailed; the reply is the same whether or not the account exists",
        body=ResetRequest,
        replies={202: Accepted},
        example={"username": "ana"},
    )
    def post(self, request: Request) -> HttpResponse:
        """Give an address or a name. Only a confirmed address gets a link, and no moderator's."""
        login_links.request(self.address, **self.body)
        detail = _(
            "If such an account has a confirmed address, we will mail a link there. "
            "It works once, for 15 minutes. Moderators get none."
        )
        if not settings.SENDS_MAIL:
            detail = _("This server sends no mail. A device that is logged in can make you a link.")
        return accepted(detail)


class HandOnView(AccountView):
    @endpoint(
        "make_login_link",
        "Make a link that logs in another device, or the terminal",
        replies={201: LoginLink},
        refuses="staff",
    )
    def post(self, request: Request) -> HttpResponse:
        """It works once, for 15 minutes, unless this login ends first. The new login counts as
        being as old as this one. A named token cannot make one, and nor can a moderator."""
        import segno  # Few processes ever need it.

        url = login_links.hand_on(self.user, self.token_id)
        rows = ["".join(map(str, row)) for row in segno.make_qr(url).matrix]
        return reply({"url": url, "qr": rows}, 201)


class CheckView(ApiView):
    @endpoint(
        "check_login_link",
        "Whether a login link is good, and whose it is",
        body=MailedLink,
        replies={200: LinkOwner},
        example=_LINK,
    )
    def post(self, request: Request) -> HttpResponse:
        """The link is not used up. This is a POST so that it stays out of logs."""
        return reply(describe_link(login_links.find(self.body["token"])))


class ConfirmView(ApiView):
    @endpoint(
        "use_login_link",
        "Get a token for a login link",
        body=MailedLink,
        replies={200: Login},
        refuses="suspended",
        example=_LINK,
    )
    def post(self, request: Request) -> HttpResponse:
        """A link works once, for 15 minutes, while the password and the address are unchanged.
        The `suspended` problem has a `token`, as it has after a password."""
        return logged_in(request, *login_links.enter(self.body["token"]))
