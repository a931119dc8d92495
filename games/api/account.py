"""What an account can do that also concerns its games: export everything, and leave."""

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework.request import Request

from accounts import passwords
from accounts.api import me
from accounts.api.fields import Password
from accounts.limits import Rate
from config.http.endpoint import endpoint, reply
from config.http.fields import Count, Input
from config.http.paging import PageQuery, paginate
from games.api.base import PlayerView
from games.selectors import export, lists
from games.services import closing


class Farewell(Input):
    password = Password()


class ExportQuery(PageQuery):
    # A bot's account may have millions of log entries, which no one reply could hold.
    limit = Count(1, 500, default=500, help_text="Games in one part.")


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


class ExportView(PlayerView):
    open_to_suspended = True

    @endpoint(
        "export_me",
        "All that the server keeps about you; with many games, `next` leads to the older ones",
        query=ExportQuery,
        replies={200: OpenApiTypes.OBJECT},
    )
    def get(self, request: Request) -> HttpResponse:
        self.spend(Rate.EXPORT)
        seats = lists.seats_of(self.user.pk, self.user.pk, {})
        page, next_url = paginate(request, self.query, seats, "-created_at", "-game_id")
        games = export.games(self.user.pk, [seat.game_id for seat in page])
        rest = {} if self.query.get("cursor") else export.all_but_games(self.user)
        response = reply(rest | {"games": games, "next": next_url})
        response["Content-Disposition"] = 'attachment; filename="crazy-eights-export.json"'
        return response
