"""The fast path: replies made with no thread, since handing over to one costs more than a move.

On Postgres the router first calls the views of `FAST_PATH_ROUTES` on the event loop. There a view
may wait for nothing, and Django refuses it the database. It can give a provisional reply, which is
sent if its condition comes true. Otherwise the view is asked again in a thread.
"""

from collections.abc import Awaitable, Callable

from django.core.exceptions import SynchronousOnlyOperation
from django.http import HttpRequest, HttpResponse, HttpResponseBase

ON_THE_LOOP = "eights.on_the_loop"
# Does the request's work. False means that it has done nothing at all.
Condition = Callable[[], Awaitable[bool]]


def on_the_loop(request: HttpRequest) -> bool:
    return bool(request.META.get(ON_THE_LOOP))


def require_a_thread(request: HttpRequest) -> None:
    if on_the_loop(request):
        raise SynchronousOnlyOperation


def provisional(response: HttpResponse, condition: Condition) -> HttpResponse:
    response.condition = condition  # type: ignore[attr-defined]
    return response


def condition_of(response: HttpResponseBase) -> Condition | None:
    return getattr(response, "condition", None)
