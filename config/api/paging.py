"""Lists a page at a time. A cursor is the sort key of the last row, so a deep page is as cheap as
the first, and rows that come or go meanwhile never shift the others."""

import base64
from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter
from typing import Any, TypeVar
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import DateTimeField, Model, Q, QuerySet
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request

from config.api.endpoint import to_json
from config.api.fields import Count, Input, Moment
from config.api.parser import parse_json
from config.api.problems import Problem, invalid

Row = TypeVar("Row", bound=Model)
Item = TypeVar("Item")


class PageQuery(Input):
    limit = Count(1, 100, default=50)
    cursor = serializers.CharField(
        required=False, max_length=300, help_text="Comes in the `next` of the page before."
    )


def paginate(
    request: Request, query: Mapping[str, Any], rows: QuerySet[Row], *ordering: str
) -> tuple[list[Row], str | None]:
    """One page of `rows`, and the URL of the next. `ordering` must be unique and never null."""
    cursor, limit = query.get("cursor"), query["limit"]
    rows = following(rows, ordering, _read_cursor(cursor, rows, ordering) if cursor else None)
    page, last = split(list(rows[: limit + 1]), limit)
    if last is None:
        return page, None
    key = [attrgetter(name.lstrip("-").replace("__", "."))(last) for name in ordering]
    return page, url_after(request, key)


def paginate_list(
    request: Request,
    query: Mapping[str, Any],
    items: Sequence[Item],
    sort_key: Callable[[Item], tuple[Any, ...]],
) -> tuple[list[Item], str | None]:
    """`paginate` for a list in memory, which is in the order of a unique `sort_key`."""
    if cursor := query.get("cursor"):
        try:
            key = parse_json(base64.urlsafe_b64decode(cursor + "=="))
            items = [item for item in items if list(sort_key(item)) > key]
        except (Problem, ValueError, TypeError):
            raise _no_cursor() from None
    page, last = split(items, query["limit"])
    return page, None if last is None else url_after(request, sort_key(last))


def paginate_merged(
    request: Request, query: Mapping[str, Any], lists: Sequence[QuerySet[Any]], *ordering: str
) -> tuple[list[Any], str | None]:
    """`paginate` over several lists as one. Every column of `ordering` must be descending."""
    pages = [paginate(request, query, rows, *ordering) for rows in lists]
    key = attrgetter(*(name.lstrip("-") for name in ordering))
    found = sorted((row for page, _ in pages for row in page), key=key, reverse=True)
    page = found[: query["limit"]]
    more = len(found) > len(page) or any(url for _, url in pages)
    return page, url_after(request, key(page[-1])) if more else None


def following(
    rows: QuerySet[Row], ordering: Sequence[str], key: Sequence[Any] | None
) -> QuerySet[Row]:
    """`rows` in order, from the one after the row with that sort key."""
    return (rows if key is None else rows.filter(_beyond(ordering, key))).order_by(*ordering)


def split(found: Sequence[Item], limit: int) -> tuple[list[Item], Item | None]:
    """The page, and its last row if another page follows. Fetch one more than `limit`."""
    return list(found[:limit]), found[limit - 1] if len(found) > limit else None


def _beyond(ordering: Sequence[str], key: Sequence[Any]) -> Q:
    name = ordering[0].lstrip("-")
    past = f"{name}__{'lt' if ordering[0].startswith('-') else 'gt'}"
    if len(ordering) == 1:
        return Q((past, key[0]))
    # The bound on the first column stands alone so that an index can start from it.
    return Q((f"{past}e", key[0])) & (Q((past, key[0])) | _beyond(ordering[1:], key[1:]))


def _read_cursor(cursor: str, rows: QuerySet[Any], ordering: Sequence[str]) -> list[Any]:
    try:
        key = parse_json(base64.urlsafe_b64decode(cursor + "=="))
        return [
            _read_value(rows.all().query.resolve_ref(name.lstrip("-")).output_field, value)
            for name, value in zip(ordering, key, strict=True)
        ]
    except (Problem, ValueError, TypeError, ValidationError, serializers.ValidationError):
        raise _no_cursor() from None


def _no_cursor() -> Problem:
    return invalid("cursor", _("Not a cursor of this list. Follow `next` as it is."))


def _read_value(field: Any, value: Any) -> Any:
    if not isinstance(value, str | int | float):
        raise TypeError
    if isinstance(field, DateTimeField):
        return Moment().to_internal_value(value)
    field = getattr(field, "target_field", field)
    value = field.to_python(value)
    field.run_validators(value)
    return value


def url_after(request: Request, key: Sequence[Any]) -> str:
    """The address of the page that follows the row with this sort key."""
    parameters = request.query_params.copy()
    parameters["cursor"] = base64.urlsafe_b64encode(to_json(key)).decode().rstrip("=")
    address = f"{request.path}?{parameters.urlencode()}"
    # Behind a proxy that ends TLS, only the setting knows the scheme.
    if request.get_host() == urlsplit(settings.PUBLIC_URL).netloc:
        return f"{settings.PUBLIC_URL}{address}"
    return request.build_absolute_uri(address)
