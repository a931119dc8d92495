"""Replies with a page of games. A list's order always ends in the game's id."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, cast
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpResponse

from accounts.limits import Quota, quota
from config.api.compression import compressed
from config.api.endpoint import reply
from config.api.paging import paginate, split, url_after
from config.db.compiled import Compiled, Parameter
from config.db.sql import as_uuid
from games.api.base import PlayerView
from games.engine.log import Fields
from games.lobby import lists

Listing = Callable[[int, Mapping[str, Any]], QuerySet[Any]]
# Those with few values. They are all that the lists which clients poll have.
_COMMON_FILTERS = {"limit", "status", "players", "rated", "seated", "your_turn"}


def page(view: PlayerView, rows: QuerySet[Any], ordering: Sequence[str]) -> HttpResponse:
    found, next_url = paginate(view.request, view.query, rows, *ordering)
    return _reply(view, [getattr(row, ordering[-1].lstrip("-")) for row in found], next_url)


def polled_page(view: PlayerView, listing: Listing, ordering: Sequence[str]) -> HttpResponse:
    """The caller's `listing`, whose first page is compiled once for each choice of filters.

    So its query may depend on nothing else, such as the time or a row that it reads first.
    """
    query = view.query
    if not query.keys() <= _COMMON_FILTERS:
        return page(view, listing(view.user.pk, query), ordering)
    filters = frozenset(
        (name, frozenset(value) if isinstance(value, set) else value)
        for name, value in query.items()
    )
    first_page = _compiled(listing, filters, tuple(ordering), quota(Quota.INVITATIONS))
    keys = [(*key, as_uuid(game_id)) for *key, game_id in first_page.fetch(view.user.pk)]
    found, last = split(keys, query["limit"])
    return _reply(view, [key[-1] for key in found], url_after(view.request, last) if last else None)


@lru_cache(maxsize=64)
def _compiled(
    listing: Listing, filters: frozenset[tuple[str, Any]], ordering: Sequence[str], cap: int | None
) -> Compiled:
    """`cap`, which `listing` reads for itself, is only a part of the cache's key."""
    query = dict(filters)
    rows = listing(cast(int, Parameter()), query).order_by(*ordering)
    keys = rows.values_list(*[name.lstrip("-") for name in ordering])
    return Compiled(keys[: query["limit"] + 1])


def _reply(view: PlayerView, game_ids: Sequence[UUID], next_url: str | None) -> HttpResponse:
    games = lists.views(game_ids, view.user.pk)
    response = reply({"results": games, "next": next_url})
    return response if any(map(_has_a_secret, games)) else compressed(view.request, response)


def _has_a_secret(game: Fields) -> bool:
    """Whether a view has an invite code, or the caller's own part of a game in play."""
    return bool(game["invite_code"] or (game["you"] and game["round"]))
