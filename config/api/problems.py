"""Refusals, and how they are sent: RFC 9457 problem details with a stable code."""

from http import HTTPStatus
from itertools import zip_longest
from typing import Any

import orjson
from django.http import HttpResponse
from django.utils.functional import Promise
from django.utils.translation import gettext, gettext_lazy, ngettext, pgettext_lazy

from config.languages.negotiation import translated

_CODES = {
    400: "malformed invalid",
    401: "not_authenticated bad_credentials",
    403: "not_seated not_host forfeited suspended muted blocked removed registration_closed "
    "guest staff login_again insufficient_scope not_organiser not_admin not_entered "
    "hint_not_allowed",
    404: "not_found",
    405: "method_not_allowed",
    409: "username_taken too_many_games game_full rated_needs_people game_not_waiting "
    "game_not_active game_not_over stale_version not_your_turn too_many_tokens too_many_blocks "
    "seat_changed too_many_webhooks tournament_full tournament_not_waiting too_few_entrants "
    "already_appealed not_sanctioned rename_not_offered too_many_tournaments tournament_over "
    "not_guest tournament_not_started only_way_in club_full too_many_clubs too_many_reviews "
    "not_dealt",
    413: "too_large",
    422: "card_not_in_hand card_not_playable suit_not_allowed stock_empty stock_not_empty "
    "already_drawn idempotency_key_reused",
    429: "rate_limited",
    500: "server_error game_damaged review_failed",
    503: "unavailable",
}
STATUSES = {code: status for status, codes in _CODES.items() for code in codes.split()}
_TITLES = {
    400: pgettext_lazy("HTTP status", "Bad Request"),
    401: pgettext_lazy("HTTP status", "Unauthorized"),
    403: pgettext_lazy("HTTP status", "Forbidden"),
    404: pgettext_lazy("HTTP status", "Not Found"),
    405: pgettext_lazy("HTTP status", "Method Not Allowed"),
    409: pgettext_lazy("HTTP status", "Conflict"),
    413: pgettext_lazy("HTTP status", "Request Entity Too Large"),
    422: pgettext_lazy("HTTP status", "Unprocessable Entity"),
    429: pgettext_lazy("HTTP status", "Too Many Requests"),
    500: pgettext_lazy("HTTP status", "Internal Server Error"),
    503: pgettext_lazy("HTTP status", "Service Unavailable"),
}
# `detail` may repeat all of `errors`, and a whole refusal stays under 8 KB.
_BYTES_OF_ERRORS = 3800
_LONGEST_MESSAGE = 500


class Problem(Exception):
    """A refusal. `detail` tells the caller what to do about it, and never names a hidden card.

    One that is raised outside a view, where no language is active yet, needs a lazy `detail`.
    """

    def __init__(
        self, code: str, detail: str | Promise, *, retry_after: int = 1, **extra: Any
    ) -> None:
        super().__init__(detail)
        self.status = STATUSES[code]
        self.code = code
        self._detail = detail
        self.retry_after = retry_after
        self.extra = extra

    @property
    def detail(self) -> str:
        return str(self._detail)

    def response(self) -> HttpResponse:
        body = {
            "status": self.status,
            "title": str(_TITLES[self.status]),
            "code": self.code,
            "detail": self.detail,
        }
        response = HttpResponse(
            orjson.dumps(body | self.extra, option=orjson.OPT_UTC_Z),
            content_type="application/problem+json",
            status=self.status,
        )
        if self.status == HTTPStatus.UNAUTHORIZED:
            response["WWW-Authenticate"] = "Bearer"
        if self.status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
            response["Retry-After"] = str(max(1, self.retry_after))
        return translated(response)


def invalid(field: str, message: str | Promise) -> Problem:
    return invalid_fields({field: [str(message)]})


def too_long(most: int) -> str:
    text = ngettext("Use at most {count} character.", "Use at most {count} characters.", most)
    return text.format(count=most)


def invalid_fields(errors: dict[str, list[str]]) -> Problem:
    errors = _shortened(errors)
    # Translators: {field} is a name in the API, and {message} says what is wrong with its value.
    line = gettext("{field}: {message}")
    first = [line.format(field=field, message=messages[0]) for field, messages in errors.items()][
        :3
    ]
    return Problem("invalid", " ".join(first), errors=errors)


def _shortened(errors: dict[str, list[str]]) -> dict[str, list[str]]:
    """The messages that fit in a refusal: each field's first, then each one's second, and so on."""
    kept: dict[str, list[str]] = {}
    room = _BYTES_OF_ERRORS
    for messages in zip_longest(*errors.values()):
        for field, message in zip(errors, messages, strict=True):
            if message is None:
                continue
            text = message if len(message) <= _LONGEST_MESSAGE else f"{message[:_LONGEST_MESSAGE]}…"
            room -= len(orjson.dumps({str(field): [text]}))
            if room < 0 and kept:
                return kept
            kept.setdefault(field, []).append(text)
    return kept


def database_unavailable() -> Problem:
    return Problem(
        "unavailable", gettext_lazy("The database is not answering. Try again in a moment.")
    )


def server_fault() -> Problem:
    detail = gettext_lazy("The server made a mistake. Give its operator this reply's X-Request-ID.")
    return Problem("server_error", detail)


def server_busy() -> Problem:
    return Problem("unavailable", gettext_lazy("The server is busy. Try again in a moment."))
