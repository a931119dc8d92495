"""Appealing against a mute or a suspension."""

from django.http import HttpResponse
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request

from accounts.api.base import AddressedView
from accounts.api.login import Credentials
from accounts.auth import passwords
from accounts.models import sanction as models
from accounts.sanctions import services as sanctions
from config.api.endpoint import endpoint, reply
from config.api.fields import Choice, Input, Shape
from config.api.idempotency import KEYED
from config.api.problems import Problem
from games.api.base import PlayerView, idempotency_key
from games.moderation.services import appeals

_KINDS = [kind.value for kind in models.WITH_TERM]
_REFUSALS = "not_sanctioned already_appealed idempotency_key_reused"
_EXAMPLE = {"text": "My brother used my account. I have changed the password."}


class NewAppeal(Input):
    text = serializers.CharField(max_length=models.Appeal.MAX_LENGTH)
    kind = Choice(
        _KINDS,
        name="SanctionKind",
        required=False,
        help_text="If you are under both. By default the suspension comes first.",
    )


class NewAppealByPassword(Credentials, NewAppeal):
    pass


class Appeal(Shape):
    text = serializers.CharField()
    at = serializers.DateTimeField()
    status = serializers.CharField(
        help_text="open, granted, refused, or lapsed if the sanction ended first."
    )
    answer = serializers.CharField(allow_null=True)


class Sanction(Shape):
    id = serializers.IntegerField()
    kind = serializers.CharField(help_text="mute or suspension.")
    reason = serializers.CharField(allow_null=True, help_text="Null if it is not shown to you.")
    since = serializers.DateTimeField()
    until = serializers.DateTimeField(allow_null=True, help_text="Null if it is for good.")
    appeal = Appeal(allow_null=True)


class SanctionsInForce(Shape):
    sanctions = Sanction(many=True)


class AppealView(PlayerView):
    open_to_suspended = True

    @endpoint(
        "get_appeal",
        "The sanctions that you are under, with your appeals",
        replies={200: SanctionsInForce},
        scope="read",
    )
    def get(self, request: Request) -> HttpResponse:
        """A suspension, a mute, both or none. One whose `appeal` is null can be appealed. A granted
        appeal lifts its sanction, so look for that outcome in `me/notices/`."""
        return reply({"sanctions": list(map(sanctions.describe, sanctions.appealable(self.user)))})

    @endpoint(
        "appeal",
        "Appeal against your mute or suspension",
        body=NewAppeal,
        headers=KEYED,
        replies={201: Sanction},
        refuses=_REFUSALS,
        example=_EXAMPLE,
    )
    def post(self, request: Request) -> HttpResponse:
        """Once for each sanction, and open to a suspended player. Another moderator than the one
        who imposed it decides, where there is one. The outcome comes to `me/notices/`."""
        sanction = appeals.file(self.user, self.body["text"], self.body.get("kind"), self.key)
        return reply(sanctions.describe(sanction), 201)


class PasswordAppealView(AddressedView):
    @endpoint(
        "appeal_by_password",
        "Appeal without a token",
        body=NewAppealByPassword,
        headers=KEYED,
        replies={201: Sanction},
        refuses=f"bad_credentials {_REFUSALS}",
        hashes=True,
        example={"username": "ana", "password": "a long secret"} | _EXAMPLE,
    )
    def post(self, request: Request) -> HttpResponse:
        """Does what `POST me/appeal/` does, with no login first. The `suspended` problem that a
        login gives says in `appeal` how it went."""
        user = passwords.identify(self.body["username"], self.body.pop("password"), self.address)
        if user is None:
            raise Problem("bad_credentials", _("Wrong name or password. Try again."))
        key = idempotency_key(request, user.pk, self.body)
        sanction = appeals.file(user, self.body["text"], self.body.get("kind"), key)
        return reply(sanctions.describe(sanction), 201)
