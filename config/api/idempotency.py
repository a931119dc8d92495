"""The Idempotency-Key header."""

from django.http import HttpRequest
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter

from config.api.problems import Problem, invalid, too_long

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
        raise invalid("Idempotency-Key", too_long(MAX_KEY_LENGTH))
    return sent


def key_reused() -> Problem:
    return Problem(
        "idempotency_key_reused",
        _("This Idempotency-Key was used for a different request. Use a new key for each."),
    )
