"""The caller's own account."""

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request

from accounts import limits, passwords, profile
from accounts.api.base import AccountView
from accounts.api.fields import Email, Password
from accounts.models.user import SWITCHES
from config.http.endpoint import endpoint, reply
from config.http.fields import Input, Shape

Notify = type("Notify", (Shape,), {kind: serializers.BooleanField() for kind in SWITCHES})
NotifyChange = type(
    "NotifyChange", (Input,), {kind: serializers.BooleanField(required=False) for kind in SWITCHES}
)


class Allowance(Shape):
    most = serializers.IntegerField()
    seconds = serializers.IntegerField()


class Limits(Shape):
    """A limit that is lifted is null."""

    open_games = serializers.IntegerField(allow_null=True)
    streams = serializers.IntegerField(allow_null=True)
    long_polls = serializers.IntegerField(allow_null=True)
    tokens = serializers.IntegerField(allow_null=True)
    blocks = serializers.IntegerField(allow_null=True)
    rates = serializers.DictField(child=Allowance(allow_null=True))


class Me(Shape):
    username = serializers.CharField()
    email = serializers.CharField(allow_null=True)
    email_confirmed = serializers.BooleanField()
    notify = Notify()
    moderator = serializers.BooleanField(help_text="Whether you may log in to the admin.")
    muted_until = serializers.DateTimeField(allow_null=True, help_text="In 9999 if for good.")
    joined_at = serializers.DateTimeField()
    limits = Limits()


class MeChange(Input):
    email = Email(help_text="Empty to remove the address. A new one must be confirmed.")
    password = Password(
        required=False, allow_blank=True, help_text="The current one, to change `email`."
    )
    notify = NotifyChange(required=False)


class PasswordChange(Input):
    password = Password(help_text="The current one.")
    new_password = Password()


class Accepted(Shape):
    detail = serializers.CharField()


class MeView(AccountView):
    @endpoint("get_me", "Your account and its limits", replies={200: Me})
    def get(self, request: Request) -> HttpResponse:
        return self._account()

    @endpoint(
        "change_me",
        "Change your e-mail address, or which mail you get",
        body=MeChange,
        replies={200: Me},
        refuses="bad_credentials",
    )
    def patch(self, request: Request) -> HttpResponse:
        profile.update(
            self.user,
            self.address,
            email=self.body.get("email"),
            password=self.body.get("password"),
            notify=self.body.get("notify", {}),
        )
        return self._account()

    def _account(self) -> HttpResponse:
        return reply(profile.describe(self.user) | {"limits": limits.in_force()})


class PasswordView(AccountView):
    @endpoint(
        "change_password",
        "Change your password, and revoke every token but this one",
        body=PasswordChange,
        replies={204: None},
        refuses="bad_credentials",
    )
    def post(self, request: Request) -> HttpResponse:
        passwords.change(self.user, self.token_id, address=self.address, **self.body)
        return reply()


class ConfirmationView(AccountView):
    @endpoint("resend_confirmation", "Send the confirmation mail again", replies={202: Accepted})
    def post(self, request: Request) -> HttpResponse:
        profile.resend_confirmation(self.user)
        return reply({"detail": "A confirmation mail is queued. Follow the link in it."}, 202)
