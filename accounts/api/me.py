"""The caller's own account."""

from django.conf import settings
from django.http import HttpResponse
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request

from accounts import limits
from accounts.api.base import AccountView
from accounts.api.fields import DisplayName, Email, Language, Password, TimeZone, shown_name
from accounts.auth import passwords
from accounts.models.user import SWITCHES, Autoplay
from accounts.profile import services as profile
from config.api.endpoint import accepted, endpoint, reply
from config.api.fields import Choice, Input, Shape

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
    webhooks = serializers.IntegerField(allow_null=True)
    push_subscriptions = serializers.IntegerField(allow_null=True)
    queued_reviews = serializers.IntegerField(allow_null=True)
    invitations = serializers.IntegerField(allow_null=True)
    open_tournaments = serializers.IntegerField(allow_null=True)
    clubs = serializers.IntegerField(allow_null=True)
    rates = serializers.DictField(child=Allowance(allow_null=True))


class Away(Shape):
    until = serializers.DateTimeField(allow_null=True, help_text="Null when you are not away.")
    seconds_left = serializers.IntegerField(help_text="How much longer you may be away.")


class Me(Shape):
    username = serializers.CharField()
    display_name = shown_name()
    guest = serializers.BooleanField(help_text="Until `POST me/claim/`.")
    has_password = serializers.BooleanField(
        help_text="If false, a login from the last 10 minutes stands in for it."
    )
    email = serializers.CharField(allow_null=True, help_text="Always null for a scoped token.")
    email_confirmed = serializers.BooleanField()
    notify = Notify()
    moderator = serializers.BooleanField(help_text="Whether you may log in to the admin.")
    muted_until = serializers.DateTimeField(allow_null=True, help_text="In 9999 if for good.")
    joined_at = serializers.DateTimeField()
    limits = Limits()
    is_bot_account = serializers.BooleanField()
    timezone = serializers.CharField(help_text="An IANA name, for the times in your mail.")
    language = Language(help_text="Of your mail, push messages, chat webhooks and notices.")
    autoplay = Choice(Autoplay, help_text="The mode that your next seats start in.")
    away = Away()


class MeChange(Input):
    display_name = DisplayName(required=False, allow_blank=True)
    email = Email(help_text="Empty to remove the address. A new one must be confirmed.")
    password = Password(
        required=False, allow_blank=True, help_text="The current one, to change `email`."
    )
    notify = NotifyChange(required=False)
    timezone = TimeZone(required=False, help_text="An IANA name, such as Europe/Lisbon.")
    language = Language(required=False, help_text="Refusals follow Accept-Language instead.")
    autoplay = Choice(Autoplay, required=False, help_text="For seats that you take afterwards.")


class PasswordChange(Input):
    password = Password(required=False, help_text="The current one, if there is one.")
    new_password = Password()


class Accepted(Shape):
    detail = serializers.CharField()


class MeView(AccountView):
    @endpoint("get_me", "Your account and its limits", replies={200: Me}, scope="read")
    def get(self, request: Request) -> HttpResponse:
        """Your settings, whether you are muted, and the limits in force on this server."""
        return self._account()

    @endpoint(
        "change_me",
        "Change your settings",
        body=MeChange,
        replies={200: Me},
        refuses="bad_credentials login_again muted",
        hashes=True,
        example={"timezone": "Europe/Lisbon", "notify": {"game_over": False}},
    )
    def patch(self, request: Request) -> HttpResponse:
        """Only the fields that you send change. A new `email` needs your `password`, and gets no
        mail about games until you follow the link that is sent to it. The old address is told.
        A guest needs no password. An empty `display_name` removes it."""
        profile.update(
            self.user,
            self.address,
            self.token_id,
            display_name=self.body.get("display_name"),
            email=self.body.get("email"),
            password=self.body.get("password"),
            notify=self.body.get("notify", {}),
            timezone=self.body.get("timezone"),
            language=self.body.get("language"),
            autoplay=self.body.get("autoplay"),
        )
        return self._account()

    def _account(self) -> HttpResponse:
        account = profile.describe(self.user) | {"limits": limits.in_force()}
        return reply(account | {"email": None} if self.credential.scopes else account)


class PasswordView(AccountView):
    @endpoint(
        "change_password",
        "Change your password, and revoke every token but this one",
        body=PasswordChange,
        replies={204: None},
        refuses="bad_credentials login_again guest",
        hashes=True,
        example={"password": "a long secret", "new_password": "a longer secret"},
    )
    def post(self, request: Request) -> HttpResponse:
        """Your other tokens, your login and reset links, your webhooks and your push
        subscriptions all end, since whoever knew the old password could have made them. A mail
        says what has ended."""
        passwords.change(self.user, self.token_id, address=self.address, **self.body)
        return reply()


class ConfirmationView(AccountView):
    @endpoint("resend_confirmation", "Send the confirmation mail again", replies={202: Accepted})
    def post(self, request: Request) -> HttpResponse:
        """Queues another link for an address that is not confirmed. Earlier links stay good. An
        inbox gets only a few a day, whichever accounts ask, and the rest wait."""
        profile.resend_confirmation(self.user)
        detail = _("A confirmation mail is queued. Follow the link in it.")
        if not settings.SENDS_MAIL:
            detail = _("This server sends no mail, so it cannot confirm an address.")
        return accepted(detail)
