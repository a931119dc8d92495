"""Playing with only a name, and keeping that account."""

from django.http import HttpResponse
from rest_framework.request import Request

from accounts import guests, limits
from accounts.api import guest_cookie
from accounts.api.base import AccountView, AddressedView
from accounts.api.fields import DisplayName, Password, RegistrationCode, Username
from accounts.api.login import Login, logged_in
from accounts.api.me import Me
from accounts.auth import tokens
from accounts.models.user import USERNAME_RULE
from accounts.profile import services as profile
from config.api.endpoint import ApiView, endpoint, reply
from config.api.fields import Input


class NewGuest(Input):
    display_name = DisplayName()
    code = RegistrationCode()


class Claim(Input):
    username = Username(help_text=USERNAME_RULE)
    password = Password(help_text="At least 8 characters, and not a common one.")


class GuestsView(AddressedView):
    @endpoint(
        "enter_as_guest",
        "Make an account with only a name, and get its token",
        body=NewGuest,
        replies={201: Login},
        refuses="registration_closed",
        example={"display_name": "Aunt Zoë"},
    )
    def post(self, request: Request) -> HttpResponse:
        """The server picks the username. The token is the only way back in, and lasts as long as
        the account. A guest with no open game, no club and no confirmed address is deleted after
        90 idle days: tell your player so. A guest plays no rated games, has no named tokens or
        webhooks, and makes no clubs or tournaments."""
        name, code = self.body["display_name"], self.body.get("code", "")
        return logged_in(request, *guests.admit(name, code, self.address), status=201)


class RenewView(ApiView):
    @endpoint(
        "renew_guest",
        "Get a guest's token back from the browser's cookie",
        replies={200: Login, 204: None},
    )
    def post(self, request: Request) -> HttpResponse:
        """For this server's own pages, whose storage a browser may erase. It gives 204 to another
        origin, and if the cookie is missing or its login has ended. No other route reads it."""
        secret = guest_cookie.read(request)
        found = tokens.find(secret) if secret else None
        if found is None or not found[0].is_guest:
            return reply()
        return logged_in(request, tokens.get(found[0], found[1].token_id), secret)


class ClaimView(AccountView):
    @endpoint(
        "claim_account",
        "Make a guest a full account, with all its games",
        body=Claim,
        replies={200: Me},
        refuses="username_taken not_guest",
        hashes=True,
        example={"username": "zoe", "password": "a long secret"},
    )
    def post(self, request: Request) -> HttpResponse:
        """The display name and the logins stay. Login links that are not yet used end."""
        guests.claim(self.user, self.token_id, **self.body)
        response = reply(profile.describe(self.user) | {"limits": limits.in_force()})
        guest_cookie.drop(request, response)
        return response
