"""The Idempotency-Key header."""

from django.http import HttpRequest
from drf_spectacular.utils import OpenApiParameter

from config.api.problems import Problem, invalid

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


def sent_key(request: HttpRequest) -> str:
    """The request's key, which is empty if it has none."""
    sent: str = request.META.get("HTTP_IDEMPOTENCY_KEY", "").strip()
    if len(sent) > MAX_KEY_LENGTH:
        raise invalid("Idempotency-Key", f"Use at most {MAX_KEY_LENGTH} characters.")
    return sent


def key_reused() -> Problem:
    return Problem(
        "idempotency_key_reused",
        "This Idempotency-Key was used for a different request. Use a new key for each.",
    )
