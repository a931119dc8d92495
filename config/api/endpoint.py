"""The base of every API view, and the one declaration that both validates and documents it."""

from collections.abc import Callable, Sequence
from functools import wraps
from http import HTTPStatus
from inspect import getdoc
from typing import Any, Literal, NamedTuple, TypeVar, cast

import orjson
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, extend_schema
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from config.api.fields import Choices, Input
from config.api.parser import parse_json
from config.api.problems import invalid
from config.api.schema.operations import refusals
from config.languages.negotiation import translated

ACCOUNT = "eights.account"  # In a request's META: the identity of the account that made it.
Handler = TypeVar("Handler", bound=Callable[..., HttpResponse])
# The scope that a token needs. With "any" every token will do, and with None only an unscoped one.
Needs = Literal["read", "play", "notify", "any"] | None


class Declared(NamedTuple):
    """What `endpoint` says of a handler, for those who must know before it runs."""

    scope: Needs = None
    hashes: bool = False


def declared(handler: object) -> Declared:
    return getattr(handler, "declared", None) or Declared()


class ApiView(APIView):
    body: dict[str, Any]
    query: dict[str, Any]

    default_response_headers = {"Cache-Control": "private, no-cache", "Vary": "Authorization"}

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        """OPTIONS lists the route's methods, and to anyone: the schema tells as much."""
        if request.method != "OPTIONS":
            return super().dispatch(request, *args, **kwargs)
        response = reply()
        response["Allow"] = ", ".join(self.allowed_methods)
        return response

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        """Authenticates and checks permissions. A route has one format, so Accept is ignored."""
        self.perform_authentication(request)
        self.check_permissions(request)

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        if isinstance(response, Response):
            response.accepted_renderer = JSONRenderer()
            response.accepted_media_type = JSONRenderer.media_type
            response.renderer_context = self.get_renderer_context()  # type: ignore[attr-defined]
        for name, value in self.headers.items():
            response.setdefault(name, value)
        if response.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
            response["Allow"] = ", ".join(self.allowed_methods)
        # Breaks a reference cycle of view and request, which only the garbage collector would free.
        request.parser_context = {}
        return response


def to_json(data: Any) -> bytes:
    return orjson.dumps(data, option=orjson.OPT_UTC_Z)


def reply(data: Any = None, status: int = 200) -> HttpResponse:
    """JSON, or 204 if there is no data."""
    if data is None:
        response = HttpResponse(status=204)
        del response["Content-Type"]
        return response
    return HttpResponse(to_json(data), content_type="application/json", status=status)


def accepted(detail: str) -> HttpResponse:
    """202, with a sentence in the active language that says what happens next."""
    return translated(reply({"detail": detail}, 202))


def endpoint(
    name: str,
    summary: str,
    *,
    replies: dict[Any, Any],
    body: type[Input] | None = None,
    query: type[Input] | None = None,
    refuses: str = "",
    headers: Sequence[OpenApiParameter] = (),
    scope: Needs = None,
    hashes: bool = False,
    example: dict[str, Any] | None = None,
) -> Callable[[Handler], Handler]:
    """Fills the view's `body` and `query` before the handler runs, and describes it in the schema.

    `name` is the operation's id, `replies` maps a status to its shape (None for no body), and
    `refuses` lists, with spaces between, the problem codes beyond those of every route.
    `hashes` marks a handler that may hash a password, and `example` is a body that works when
    sent. The handler's docstring is the operation's description.
    """
    # Validation keeps no state in a serializer, so one serves every request; making one for each
    # would copy all its fields.
    read_body, read_query = (body or Input)(), (query or Input)()

    def decorate(handler: Handler) -> Handler:
        @wraps(handler)
        def validated(view: ApiView, request: Request, **kwargs: Any) -> HttpResponse:
            given = _parameters(request, read_query)
            view.query = read_query.run_validation(given) if given or query else {}
            sent = parse_json(request._request.body)
            view.body = read_body.run_validation([] if sent is None else sent)
            return handler(view, request, **kwargs)

        validated.declared = Declared(scope, hashes)  # type: ignore[attr-defined]
        examples = [] if example is None else [OpenApiExample(name, example, request_only=True)]
        describe = extend_schema(
            operation_id=name,
            summary=summary,
            description=getdoc(handler),
            examples=examples,
            request=body,
            parameters=[*([query] if query else []), *headers],
            responses=replies | refusals(refuses),
        )
        return cast(Handler, describe(validated))

    return decorate


def _parameters(request: Request, query: Input) -> dict[str, str | None]:
    """The query string as a body would give it: an empty value is null."""
    if not request._request.META.get("QUERY_STRING"):
        return {}
    given: dict[str, str | None] = {}
    for name, values in request.query_params.lists():
        if len(values) > 1 and not isinstance(query.fields.get(name), Choices):
            raise invalid(name[:80], _("Give this parameter once."))
        given[name] = ",".join(values) or None
    return given
