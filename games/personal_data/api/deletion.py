"""Deleting an account, which also concerns its games."""

from django.http import HttpResponse
from rest_framework.request import Request

from accounts.api import me
from accounts.api.fields import Password
from accounts.auth import passwords
from config.api.endpoint import endpoint, reply
from config.api.fields import Input
from games.personal_data import deletion


class Farewell(Input):
    password = Password(required=False, allow_blank=True, help_text="Yours, if you have one.")


class MeView(me.MeView):
    @property
    def open_to_suspended(self) -> bool:  # type: ignore[override]
        return self.request.method == "DELETE"

    @endpoint(
        "delete_me",
        "Delete your account: seats are forfeited, and your name goes from every game",
        body=Farewell,
        replies={204: None},
        refuses="bad_credentials login_again",
        hashes=True,
        example={"password": "a long secret"},
    )
    def delete(self, request: Request) -> HttpResponse:
        """This cannot be undone. Your games stay for the other players, with no name on your seat,
        and you leave your tournaments. A suspended account may do it too."""
        passwords.confirm(self.user, self.body.get("password"), self.address, self.token_id)
        deletion.delete_own_account(self.user)
        return reply()
