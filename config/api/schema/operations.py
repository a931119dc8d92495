"""What the OpenAPI schema says of every route."""

from collections.abc import Iterator, Mapping
from datetime import timedelta
from functools import cache
from http import HTTPStatus
from typing import Any, cast

from django.utils import timezone
from django.utils.functional import lazy
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiResponse
from rest_framework import serializers

from config.api.fields import Shape
from config.api.problems import STATUSES
from config.api.schema.components import Components, Json

_EVERYWHERE = "malformed invalid too_large rate_limited unavailable"
_NO_STREAMS_IN_SWAGGER = (
    "Swagger UI cannot show a stream: it waits for the end of the reply. Use `curl -N`."
)
_TOKENS = {
    "any": "Any token will do.",
    "read": "Needs the scope `read` or `play`, or a token without scopes.",
    "play": "Needs the scope `play`, or a token without scopes.",
    "notify": "Needs the scope `notify`, or a token without scopes.",
    None: "Needs a token without scopes.",
}
_PARAMETERS = {
    "username": "In any case.",
    "seat": "Seats count from 0.",
    "If-None-Match": "The `ETag` of the copy that you have. If that is current, the reply is 304.",
    "Last-Event-ID": "The `id` of the last event that you got. It overrides `after`.",
}


class AppealOutcome(Shape):
    status = serializers.CharField(help_text="`open` or `refused`.")
    answer = serializers.CharField(allow_null=True)


class ProblemDetails(Shape):
    """An RFC 9457 problem. Act on `code`, and show `detail` to people."""

    status = serializers.IntegerField()
    title = serializers.CharField()
    code = serializers.CharField(help_text="Later releases add codes.")
    detail = serializers.CharField()
    errors = serializers.DictField(  # type: ignore[assignment]
        child=serializers.ListField(child=serializers.CharField()),
        required=False,
        help_text="With `invalid`: the messages for each field.",
    )
    reason = serializers.CharField(required=False, help_text="With `suspended`: why.")
    until = serializers.DateTimeField(
        required=False, allow_null=True, help_text="With `suspended`: null if it is for good."
    )
    appeal = AppealOutcome(
        required=False, allow_null=True, help_text="With `suspended`: null if you have made none."
    )
    token = serializers.CharField(
        required=False,
        help_text="With a login's `suspended`: a token for what a suspended account may do.",
    )
    username = serializers.CharField(required=False, help_text="With `token`: whose it is.")
    guest = serializers.BooleanField(required=False, help_text="With `token`: if it is a guest's.")
    removed = serializers.BooleanField(
        required=False, help_text="With `not_found`: the host freed your seat at a private table."
    )
    started = serializers.BooleanField(
        required=False, help_text="With `removed`: the game has started without you."
    )


class ProblemResponse(OpenApiResponse):
    """The problems that share a status."""

    def __init__(self, codes: list[str]) -> None:
        super().__init__(ProblemDetails, ", ".join(f"`{code}`" for code in codes))
        self.codes = codes


class Events(OpenApiResponse):
    """Server-Sent Events, with the shapes that `data` has under each event name."""

    def __init__(self, description: str, **shapes: type[Shape] | list[type[Shape]]) -> None:
        super().__init__(OpenApiTypes.STR, description)
        self.shapes = shapes


def refusals(codes: str) -> dict[tuple[int, str], OpenApiResponse]:
    by_status: dict[int, list[str]] = {}
    for code in dict.fromkeys(f"{codes} {_EVERYWHERE}".split()):
        by_status.setdefault(STATUSES[code], []).append(code)
    return {
        (status, "application/problem+json"): ProblemResponse(named)
        for status, named in sorted(by_status.items())
    }


@cache
def page_of(item: type[Shape]) -> type[Shape]:
    next_ = serializers.URLField(allow_null=True, help_text="The next page, or null on the last.")
    return type(f"{item.__name__}Page", (Shape,), {"results": item(many=True), "next": next_})


def days_ahead(days: int) -> Any:
    """A time for an example, which is that far ahead whenever the schema is read."""
    return lazy(lambda: f"{timezone.now() + timedelta(days=days):%Y-%m-%d}T18:00:00Z", str)()


class Schema(Components):
    def get_operation(self, *args: Any, **kwargs: Any) -> Json | None:
        operation = super().get_operation(*args, **kwargs)
        if operation is not None:
            notes = [operation.get("description"), *self._notes()]
            operation["description"] = "\n\n".join(filter(None, notes))
            for parameter in operation.get("parameters", []):
                if told := _PARAMETERS.get(parameter["name"]):
                    parameter.setdefault("description", told)
            if "304" in (replies := operation["responses"]):
                for status in ("200", "304"):
                    replies[status]["headers"] = _header("ETag", "Send it as `If-None-Match`.")
        return operation

    def get_description(self) -> str:  # type: ignore[override]
        """An operation has its handler's docstring, and never that of its class."""
        return ""

    def get_auth(self) -> list[Json]:
        scopes = [] if self._scope in (None, "any") else [self._scope]
        return [dict.fromkeys(schemes, scopes) for schemes in super().get_auth()]

    @property
    def _scope(self) -> str | None:
        declared = getattr(getattr(self.view, self.method.lower()), "declared", None)
        return declared.scope if declared else None

    @property
    def _replies(self) -> Mapping[Any, Any]:
        return cast(Mapping[Any, Any], self.get_response_serializers())

    def _notes(self) -> Iterator[str]:
        if any(isinstance(reply, Events) for reply in self._replies.values()):
            yield _NO_STREAMS_IN_SWAGGER
        yield _TOKENS[self._scope] if self.view.authentication_classes else "Needs no token."

    def _implied_refusals(self) -> Iterator[str]:
        if "/games/{id}/" in self.path:
            yield "game_damaged"
        if self.view.authentication_classes:
            yield "not_authenticated"
            if not getattr(self.view, "open_to_suspended", False):
                yield "suspended"
            if self._scope != "any":
                yield "insufficient_scope"

    def _get_response_bodies(self, direction: Any = "response") -> Json:
        """Adds the refusals that come with a token or a game to those that the handler declares."""
        codes, bodies = list(self._implied_refusals()), {}
        replies = {}
        for key, reply in self._replies.items():
            if isinstance(reply, ProblemResponse):
                codes += reply.codes
            else:
                replies[key] = reply
        for key, reply in (replies | refusals(" ".join(codes))).items():
            status, *media_types = key if isinstance(key, tuple) else (key,)
            bodies[str(status)] = self._describe(status, reply, media_types)
        return bodies

    def _describe(self, status: int, reply: Any, media_types: list[str]) -> Json:
        body: Json = self._get_response_for_code(reply, str(status), media_types)  # type: ignore[no-untyped-call]
        body["description"] = body["description"] or HTTPStatus(status).phrase
        if isinstance(reply, ProblemResponse):
            body["x-problem-codes"] = reply.codes
        if isinstance(reply, Events):
            body["x-events"] = {name: self._any_of(data) for name, data in reply.shapes.items()}
        if status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
            body["headers"] = _header("Retry-After", "Seconds to wait.", "integer")
        if status == HTTPStatus.FOUND:
            body["headers"] = _header("Location", "Where to go.")
        if status == HTTPStatus.CREATED and getattr(reply, "has_address", False):
            body["headers"] = _header("Location", "The path of what was made.")
        return body

    def _any_of(self, shapes: type[Shape] | list[type[Shape]]) -> Json:
        if isinstance(shapes, list):
            return {"anyOf": [self.reference(shape) for shape in shapes]}
        return self.reference(shapes)

    def _is_list_view(self, serializer: Any = None) -> bool:
        """Turns off the guessing of lists from a path: they are declared with `page_of`."""
        return False

    def _get_request_body(self, direction: str = "request") -> Any:
        """Describes the body, even of a DELETE, which drf-spectacular would skip."""
        method = self.method
        self.method = "POST" if method == "DELETE" else method
        try:
            return super()._get_request_body(direction)  # type: ignore[no-untyped-call]
        finally:
            self.method = method


def _header(name: str, description: str, type_: str = "string") -> Json:
    return {name: {"description": description, "required": True, "schema": {"type": type_}}}
