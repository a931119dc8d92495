"""What an account can do that also concerns its games: export everything, and leave."""

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework.request import Request

from accounts import limits, passwords
from accounts.api import me
from accounts.api.base import AccountView
from accounts.api.fields import Password
from config.http.endpoint import endpoint, reply
from config.http.fields import Input
from games.selectors import export
from games.services import closing


class Farewell(Input):
    password = Password()


class MeView(me.MeView):
    @property
    def open_to_suspended(self) -> bool:  # type: ignore[override]
        return self.request.method == "DELETE"

    @endpoint(
        "delete_me",
        "Delete your account: seats are forfeited, and your name goes from every game",
        body=Farewell,
        replies={204: None},
        refuses="bad_credentials",
    )
    def delete(self, request: Request) -> HttpResponse:
        passwords.confirm(self.user, self.body["password"], self.address)
        closing.delete_account(self.user)
        return reply()


class ExportView(AccountView):
    open_to_suspended = True

    @endpoint(
        "export_me", "All that the server keeps about you", replies={200: OpenApiTypes.OBJECT}
    )
    def get(self, request: Request) -> HttpResponse:
        limits.spend(limits.Rate.EXPORT, self.user.pk)
        response = reply(export.everything_of(self.user))
        response["Content-Disposition"] = 'attachment; filename="crazy-eights-export.json"'
        return response
