"""Asking for a link by mail, and following one. The link's token is the only credential."""

from typing import Any

from django.conf import settings
from django.http import HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from accounts import links
from accounts.api.base import AddressedView
from accounts.api.fields import Email, LinkToken, Password, Username, shown_name
from accounts.api.me import Accepted
from accounts.auth import passwords
from accounts.mail import addresses, unsubscribe
from accounts.models import Link
from accounts.models.user import SWITCHES
from accounts.profile import services as profile
from config.api.endpoint import ApiView, accepted, endpoint, reply
from config.api.fields import Input, Shape
from config.api.schema.operations import refusals

_LINK = {"token": "the end of the link in the mail"}


class ResetRequest(Input):
    """Give one of the two."""

    email = Email()
    username = Username(required=False, allow_blank=True)
    next = serializers.RegexField(
        r"^#/[A-Za-z0-9_/?=&-]*$",
        source="next_",
        required=False,
        max_length=200,
        help_text="The page of the web client to go on to, such as an invitation's `#/games/...`.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if bool(attrs.get("email")) == bool(attrs.get("username")):
            raise serializers.ValidationError(_("Give either `email` or `username`."))
        return attrs | {"email": addresses.clean(attrs.get("email", ""))}


class MailedLink(Input):
    token = LinkToken()


class Reset(MailedLink):
    password = Password(help_text="The new one.")


class LinkOwner(Shape):
    username = serializers.CharField()
    display_name = shown_name()
    next = serializers.CharField(allow_null=True, help_text="As given in asking for the link.")


def describe_link(link: Link) -> dict[str, Any]:
    owner = {"username": link.user.username, "display_name": link.user.display_name or None}
    return owner | {"next": link.next or None}


class Unsubscribed(Shape):
    kind = serializers.ChoiceField(SWITCHES, help_text="The kind of mail that is now off.")


class ResetRequestView(AddressedView):
    @endpoint(
        "request_password_reset",
        "Have a reset link mailed; the reply is the same whether or not the account exists",
        body=ResetRequest,
        replies={202: Accepted},
        example={"username": "ana"},
    )
    def post(self, request: Request) -> HttpResponse:
        """Give an address or a name. Only a confirmed address gets a link, good for 24 hours."""
        passwords.request_reset(self.address, **self.body)
        detail = _(
            "If such an account has a confirmed address, we will mail a link there. "
            "It gets only a few a day, and earlier ones still work."
        )
        if not settings.SENDS_MAIL:
            detail = _(
                "This server sends no mail. Ask its operator for a link to reset the password."
            )
        return accepted(detail)


class ResetCheckView(ApiView):
    @endpoint(
        "check_reset_link",
        "Whether a reset link is good, and whose it is",
        body=MailedLink,
        replies={200: LinkOwner},
        example=_LINK,
    )
    def post(self, request: Request) -> HttpResponse:
        """Ask before you have someone type a new password. The link is not used up. This is a POST
        so that the link stays out of logs."""
        return reply(describe_link(links.find(self.body["token"], Link.Purpose.RESET)))


class ResetView(AddressedView):
    @endpoint(
        "reset_password",
        "Set a new password with a reset link, and revoke every token",
        body=Reset,
        replies={204: None},
        hashes=True,
        example=_LINK | {"password": "a longer secret"},
    )
    def post(self, request: Request) -> HttpResponse:
        """The link works once. Webhooks and push subscriptions end too, and the owner is told
        by mail. A guest becomes a full account. Then log in as usual."""
        passwords.reset(address=self.address, **self.body)
        return reply()


class ConfirmEmailView(ApiView):
    @endpoint(
        "confirm_email",
        "Confirm an e-mail address",
        body=MailedLink,
        replies={204: None},
        example=_LINK,
    )
    def post(self, request: Request) -> HttpResponse:
        """Takes the link from the confirmation mail. Mail about games is sent from then on."""
        profile.confirm_email(self.body["token"])
        return reply()


class UnsubscribeView(ApiView):
    @endpoint(
        "unsubscribe",
        "Switch off one kind of mail",
        body=MailedLink,
        replies={200: Unsubscribed},
        example=_LINK,
    )
    def post(self, request: Request) -> HttpResponse:
        """Takes the link at the foot of a mail. `PATCH me/` switches that kind on again."""
        return reply({"kind": unsubscribe.switch_off(self.body["token"])})


class OneClickView(ApiView):
    """The address in a mail's List-Unsubscribe header (RFC 8058)."""

    @endpoint(
        "open_unsubscribe_page",
        "Go to the page that unsubscribes; changes nothing, since scanners follow links",
        query=MailedLink,
        replies={302: None},
    )
    def get(self, request: Request) -> HttpResponse:
        """For a mail reader that opens the `List-Unsubscribe` address in a browser."""
        unsubscribe.read(self.query["token"])
        return HttpResponseRedirect(f"/#/unsubscribe/{self.query['token']}")

    # Not `endpoint`, because mail providers send a form, which says nothing that we need.
    @extend_schema(
        operation_id="unsubscribe_in_one_click",
        summary="Switch off one kind of mail, as a mail reader does it",
        description="The POST of RFC 8058. The token is in the address, and the body is ignored.",
        request=None,
        parameters=[MailedLink],
        responses={200: Unsubscribed, **refusals("")},
    )
    def post(self, request: Request) -> HttpResponse:
        query = MailedLink().run_validation(request.query_params.dict())
        return reply({"kind": unsubscribe.switch_off(query["token"])})
