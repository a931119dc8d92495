"""Getting in and out. Registration and login ignore a token, so a stale one does no harm."""

from copy import deepcopy
from typing import Any

from django.conf import settings
from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request

from accounts import guests
from accounts.api import guest_cookie, server_facts
from accounts.api.base import AccountView, AddressedView
from accounts.api.fields import Email, Language, Password, RegistrationCode, Username
from accounts.auth import passwords, registration, tokens
from accounts.models import Token
from accounts.models.user import USERNAME_RULE
from accounts.sanctions import services as sanctions
from config.api.endpoint import ApiView, endpoint, reply
from config.api.fields import Input, Shape
from config.languages.negotiation import translated


class Server(Shape):
    registration = serializers.ChoiceField(["open", "code", "closed"])
    mail = serializers.BooleanField(help_text="If false, offer nothing that needs mail.")
    guests = serializers.BooleanField(help_text="Whether a newcomer can play with only a name.")
    languages = serializers.ListField(child=Language())

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | deepcopy(server_facts.shapes)


class Registration(Input):
    username = Username(help_text=USERNAME_RULE)
    password = Password(help_text="At least 8 characters, and not a common one.")
    email = Email(help_text="For mail about your games, and to reset the password.")
    code = RegistrationCode()
    bot_account = serializers.BooleanField(
        required=False, help_text="True if a program will play. It cannot be changed later."
    )


class Credentials(Input):
    username = serializers.CharField(max_length=254)
    password = Password()


class Login(Shape):
    username = serializers.CharField()
    token = serializers.CharField()
    guest = serializers.BooleanField(help_text="If so, warn before you end or replace this login.")
    expires_at = serializers.DateTimeField(
        help_text="Moves on as the token is used. In 9999 for a guest."
    )


class ServerView(ApiView):
    @endpoint("get_server", "What this server offers", replies={200: Server})
    def get(self, request: Request) -> HttpResponse:
        """With `code`, registering needs the club's code. This route needs no token."""
        own = {
            "registration": settings.REGISTRATION,
            "mail": settings.SENDS_MAIL,
            "guests": guests.are_welcome(),
            "languages": [code for code, _name in settings.LANGUAGES],
        }
        return translated(reply(own | server_facts.current()))


class RegisterView(AddressedView):
    @endpoint(
        "register",
        "Make an account, and get its first token",
        body=Registration,
        replies={201: Login},
        refuses="username_taken registration_closed",
        hashes=True,
        example={"username": "ana", "password": "a long secret"},
    )
    def post(self, request: Request) -> HttpResponse:
        """Send the reply's token as `Authorization: Bearer TOKEN` from then on. With an `email`, a
        link to confirm it is mailed, if the server has `mail`. A bot account is marked wherever its
        name shows."""
        invitation = registration.admit(self.body.pop("code", ""), self.address)
        user = registration.register(**self.body, invitation=invitation)
        return logged_in(request, *tokens.issue(user), status=201)


class LoginView(AddressedView):
    @endpoint(
        "log_in",
        "Get a token",
        body=Credentials,
        replies={200: Login},
        refuses="bad_credentials suspended",
        hashes=True,
        example={"username": "ana", "password": "a long secret"},
    )
    def post(self, request: Request) -> HttpResponse:
        """The token can do everything, and ends after 30 days without use. For a program that
        stays on, make a named one with fewer rights: see `POST me/tokens/`.

        The `suspended` problem has a `token` too, for what a suspended account may still do."""
        return logged_in(request, *passwords.log_in(address=self.address, **self.body))


class LogoutView(AccountView):
    open_to_suspended = True

    @endpoint("log_out", "Revoke the token that you send", replies={204: None}, scope="any")
    def post(self, request: Request) -> HttpResponse:
        """Any token may end itself, whatever its scopes. Those that end with it go too."""
        tokens.revoke(self.user, self.token_id)
        return reply()


def logged_in(request: Request, token: Token, secret: str, status: int = 200) -> HttpResponse:
    """The reply of every way in. A browser keeps its guest until another login takes its place."""
    user = token.user
    login = {"username": user.username, "token": secret, "guest": user.is_guest}
    if user.suspended:
        # Like any token of the account, it opens only the routes that are `open_to_suspended`.
        response = sanctions.suspension_notice(user, **login).response()
    else:
        response = reply(login | {"expires_at": token.expires_at}, status)
    if user.is_guest:
        guest_cookie.keep(request, response, secret)
    else:
        guest_cookie.drop(request, response)
    return response
