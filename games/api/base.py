"""What the views of games share."""

from typing import Any

from django.http import HttpResponse
from django.utils.functional import cached_property
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import limits
from accounts.api.base import AccountView
from accounts.limits import Rate
from config.api.endpoint import reply
from config.api.idempotency import sent_key
from config.api.problems import Problem
from games.projections.game import game_view
from games.store import receipts
from games.store.receipts import Key
from games.store.table import Table


def idempotency_key(request: Request, user_id: int, body: dict[str, Any]) -> Key | None:
    if not (sent := sent_key(request._request)):
        return None
    # A retry may carry a fresher version, and is still the same request.
    body = {name: value for name, value in body.items() if name != "version"}
    return receipts.key_for(user_id, request._request.path_info.lower(), sent, body)


class PlayerView(AccountView):
    _spent: tuple[tuple[Rate, int], ...] = ()

    @cached_property
    def key(self) -> Key | None:
        return idempotency_key(self.request, self.user.pk, self.body)

    @cached_property
    def _is_repeat(self) -> bool:
        return receipts.find(self.key) is not None

    def spend(self, rate: Rate, amount: int = 1) -> None:
        """Counts towards a rate limit, unless the request is a repeat or ends up refused."""
        if amount and not self._is_repeat:
            limits.spend(rate, self.user.pk, amount)
            self._spent += ((rate, amount),)

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, Problem):
            for rate, amount in self._spent:
                limits.refund(rate, self.user.pk, amount)
        return super().handle_exception(exc)

    def show(self, table: Table, status: int = 200) -> HttpResponse:
        response = reply(game_view(table, self.user.pk), status)
        if status == 201:
            response["Location"] = f"/api/v1/games/{table.id}/"
        return response
