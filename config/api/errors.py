"""Turns whatever went wrong into a problem response, so that no program is ever sent HTML."""

import logging
import sys
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from rest_framework import exceptions

from config.api.problems import Problem, database_unavailable, invalid_fields, server_fault
from config.db.postgres.errors import ReadOnly
from config.db.sql import OUTAGES

logger = logging.getLogger(__name__)


def as_problem(error: BaseException | None) -> Problem | None:
    """The refusal that an error stands for. None if it is a fault of ours."""
    match error:
        case Problem():
            return error
        case exceptions.ValidationError():
            return invalid_fields(_by_field(error.detail))
        case exceptions.NotAcceptable():
            return Problem("malformed", _("This route cannot answer in that format. Accept JSON."))
        case ReadOnly():
            return database_read_only()
        case Http404():
            return _no_such_route()
    if isinstance(error, OUTAGES):
        logger.warning("The database failed a request: %s", str(error).partition("\n")[0])
        return database_unavailable()
    return None


def handle_api_error(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    if isinstance(error, exceptions.MethodNotAllowed):
        detail = _('Method "{method}" not allowed. The Allow header lists what is.')
        error = Problem("method_not_allowed", detail.format(method=context["request"].method))
    problem = as_problem(error)
    return problem.response() if problem else None


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    detail = _("The request cannot be read. Check its headers and query string.")
    return Problem("malformed", detail).response()


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _no_such_route().response()


def server_error(request: HttpRequest) -> HttpResponse:
    return (as_problem(sys.exception()) or server_fault()).response()


def database_read_only() -> Problem:
    return Problem(
        "unavailable", _("The database takes no changes for now. Try again in a moment.")
    )


def _no_such_route() -> Problem:
    return Problem("not_found", _("There is nothing at this address. /api/docs/ lists the routes."))


def _by_field(detail: Any, field: str = "", items: tuple[int, ...] = ()) -> dict[str, list[str]]:
    """DRF's nested messages, flat: `rules.draw` for a field of a field, `Item 2:` within a list."""
    if isinstance(detail, str):
        return {field or "body": [_of_item(detail, items)]}
    found: dict[str, list[str]] = {}
    for key, inner in detail.items() if isinstance(detail, dict) else ((None, d) for d in detail):
        if isinstance(key, int):
            deeper = _by_field(inner, field, (*items, key + 1))
        elif key is None or (field and key == "body"):
            deeper = _by_field(inner, field, items)
        else:
            deeper = _by_field(inner, f"{field}.{key}" if field else key, items)
        for name, messages in deeper.items():
            found.setdefault(name, []).extend(messages)
    return found


def _of_item(message: str, items: tuple[int, ...]) -> str:
    for number in reversed(items):
        # Translators: {message} says what is wrong with that item of a list.
        message = _("Item {number}: {message}").format(number=number, message=message)
    return str(message)
