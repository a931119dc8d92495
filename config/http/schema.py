"""What the OpenAPI schema says of every route."""

from functools import cache
from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiResponse
from rest_framework import serializers

from config.http.fields import Input, Shape
from config.http.problems import STATUSES

_EVERYWHERE = "malformed invalid not_authenticated suspended too_large rate_limited unavailable"


class ProblemDetails(Shape):
    """An RFC 9457 problem. Act on `code`, and show `detail` to people."""

    status = serializers.IntegerField()
    title = serializers.CharField()
    code = serializers.CharField()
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


def refusals(codes: str) -> dict[tuple[int, str], OpenApiResponse]:
    by_status: dict[int, list[str]] = {}
    for code in dict.fromkeys(f"{codes} {_EVERYWHERE}".split()):
        by_status.setdefault(STATUSES[code], []).append(f"`{code}`")
    return {
        (status, "application/problem+json"): OpenApiResponse(ProblemDetails, ", ".join(named))
        for status, named in sorted(by_status.items())
    }


@cache
def page_of(item: type[Shape]) -> type[Shape]:
    fields = {"results": item(many=True), "next": serializers.URLField(allow_null=True)}
    return type(f"{item.__name__}Page", (Shape,), fields)


class Schema(AutoSchema):
    def _is_list_view(self, serializer: Any = None) -> bool:
        """Lists are declared with `page_of`, never guessed from a path."""
        return False

    def _map_basic_serializer(self, serializer: Any, direction: Any) -> Any:
        schema = super()._map_basic_serializer(serializer, direction)  # type: ignore[no-untyped-call]
        if isinstance(serializer, Input):
            schema["additionalProperties"] = False
        return schema

    def _get_request_body(self, direction: str = "request") -> Any:
        """OpenAPI 3.0 generators skip the body of a DELETE, but closing an account has one."""
        method = self.method
        self.method = "POST" if method == "DELETE" else method
        try:
            return super()._get_request_body(direction)  # type: ignore[no-untyped-call]
        finally:
            self.method = method
