"""What the views of games share."""

from functools import cached_property

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter
from rest_framework.response import Response

from accounts import limits
from accounts.api.base import AccountView
from accounts.limits import Rate
from config.http.endpoint import reply
from config.http.problems import Problem, invalid
from games.projections.game import game_view
from games.store import receipts
from games.store.receipts import Key
from games.store.table import Table

MAX_KEY_LENGTH = 200
KEYED = [
    OpenApiParameter(
        "Idempotency-Key",
        {"type": "string", "maxLength": MAX_KEY_LENGTH},
        OpenApiParameter.HEADER,
        description="Any text that is new for this request. Send it again with a retry, and the "
        "request is carried out only once.",
    )
]


class PlayerView(AccountView):
    _spent: tuple[tuple[Rate, int], ...] = ()

    @cached_property
    def key(self) -> Key | None:
        request = self.request._request
        sent = request.META.get("HTTP_IDEMPOTENCY_KEY", "").strip()
        if not sent:
            return None
        if len(sent) > MAX_KEY_LENGTH:
            raise invalid("Idempotency-Key", f"Use at most {MAX_KEY_LENGTH} characters.")
        # A retry may carry a fresher version, and is still the same request.
        body = {name: value for name, value in self.body.items() if name != "version"}
        return receipts.key_for(self.user.pk, request.path_info.lower(), sent, body)

    @cached_property
    def _is_repeat(self) -> bool:
        return receipts.find(self.key) is not None

    def spend(self, rate: Rate, amount: int = 1) -> None:
        """Only a request that is carried out counts: not a repeat, and not one that is refused."""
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
