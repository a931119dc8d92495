"""An account's export, in parts whose size does not depend on its games."""

from collections.abc import Sequence
from contextlib import suppress
from uuid import UUID

from django.http import HttpResponse
from orjson import Fragment
from rest_framework.request import Request

from accounts.limits import Rate
from accounts.personal_data.export import account_data
from config.api.endpoint import endpoint, reply, to_json
from config.api.fields import Count
from config.api.paging import PageQuery, paginate
from games.api.base import PlayerView
from games.engine.log import Fields
from games.personal_data import export
from games.personal_data.api.shapes import Export
from games.projections.game import game_view
from games.store.damage import Damaged
from games.store.table import Table


class ExportQuery(PageQuery):
    limit = Count(1, 500, default=500, help_text="The most games in one part.")


class ExportView(PlayerView):
    open_to_suspended = True

    @endpoint(
        "export_me",
        "All that the server keeps about you; with many games, `next` leads to the older ones",
        query=ExportQuery,
        replies={200: Export},
    )
    def get(self, request: Request) -> HttpResponse:
        """Follow `next` until it is null: a part of long games holds fewer than `limit`.

        Later parts have only `games` and `next`, and do not count as exports. A part names any game
        that cannot be read in `damaged_games`.
        """
        first = not self.query.get("cursor")
        self.spend(Rate.EXPORT if first else Rate.EXPORT_PART)
        game_ids, next_url = self._page(self.query["limit"])
        if (fitting := export.fit_in_a_part(game_ids)) < len(game_ids):
            game_ids, next_url = self._page(fitting)
        rest = account_data(self.user) if first else {}
        response = reply(rest | _games(self.user.pk, game_ids) | {"next": next_url})
        response["Content-Disposition"] = 'attachment; filename="crazy-eights-export.json"'
        return response

    def _page(self, limit: int) -> tuple[list[UUID], str | None]:
        seats = export.seats(self.user.pk)
        query = self.query | {"limit": limit}
        page, next_url = paginate(self.request, query, seats, "-created_at", "-game_id")
        return [seat.game_id for seat in page], next_url


def _games(user_id: int, game_ids: Sequence[UUID]) -> Fields:
    games = {}
    for table in export.tables(user_id, game_ids):
        with suppress(Damaged):
            games[table.id] = game_view(table, user_id) | {"log": _encoded_log(table, user_id)}
    unread = export.seats(user_id).filter(game__in=set(game_ids) - set(games))
    damaged = list(unread.values_list("game_id", flat=True))
    return {"games": list(games.values())} | ({"damaged_games": damaged} if damaged else {})


def _encoded_log(table: Table, user_id: int) -> Fragment:
    pieces = [to_json(piece)[1:-1] for piece in export.log_pieces(table, user_id)]
    return Fragment(b"[%b]" % b",".join(pieces))
