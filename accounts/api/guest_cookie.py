"""The cookie that keeps a guest's token, since Safari erases what a page stores after a week.

It admits nobody to the API: only `guests/renew/` reads it, to give our own page the token.
"""

from datetime import timedelta

from django.conf import settings
from django.http import HttpResponse
from rest_framework.request import Request

_NAME, _PATH = "eights_guest", "/api/v1/guests/"
_LIFETIME = timedelta(days=400)  # The longest that browsers allow.


def read(request: Request) -> str:
    return "" if _is_from_elsewhere(request) else request.COOKIES.get(_NAME, "")


def keep(request: Request, response: HttpResponse, secret: str) -> None:
    if not _is_from_elsewhere(request):
        response.set_cookie(
            _NAME,
            secret,
            max_age=_LIFETIME,
            path=_PATH,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Strict",
        )


def drop(request: Request, response: HttpResponse) -> None:
    """Has a browser forget its guest. Programs send no Origin, and are sent no cookie."""
    if "Origin" in request.headers and not _is_from_elsewhere(request):
        response.delete_cookie(_NAME, _PATH, samesite="Strict")


def _is_from_elsewhere(request: Request) -> bool:
    """Whether another site's page sent this. It may neither read the cookie nor replace it."""
    origin = request.headers.get("Origin")
    if origin is None or origin == settings.PUBLIC_URL:
        return request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin"
    return origin.partition("://")[2] != request.headers.get("Host")
