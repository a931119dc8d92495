"""Testing an administrator's invitation before it is used."""

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request

from accounts import limits
from accounts.api.base import AddressedView
from accounts.auth import invitations
from accounts.limits import Rate
from config.api.endpoint import endpoint, reply
from config.api.fields import Input


class InvitationCode(Input):
    code = serializers.CharField(max_length=500, help_text="The end of the link, or all of it.")


class InvitationCheckView(AddressedView):
    @endpoint(
        "check_invitation",
        "Test an administrator's invitation, without spending it",
        body=InvitationCode,
        replies={204: None},
        refuses="registration_closed",
        example={"code": "the end of the link"},
    )
    def post(self, request: Request) -> HttpResponse:
        """To spend it, send it as `code` to `accounts/` or `guests/`. It makes one account, whether
        registration is open or not."""
        limits.spend(Rate.PREVIEW, self.address)
        if invitations.find(self.body["code"]) is None:
            raise invitations.spent()
        return reply()
