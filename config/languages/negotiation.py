"""Which language a request asks for, and how a reply says which one it is in."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponseBase
from django.utils.cache import patch_vary_headers
from django.utils.translation import get_language, get_supported_language_variant
from django.utils.translation.trans_real import parse_accept_lang_header

from config.languages import ENGLISH, NAMES

HEADER = "HTTP_ACCEPT_LANGUAGE"
# A browser's choice. The server sets it, since Safari erases within a week what a script stores.
COOKIE = "eights_language"
Response = TypeVar("Response", bound=HttpResponseBase)


def asked_for(environ: Mapping[str, Any]) -> str:
    """The language of ours that Accept-Language likes best, or else English.

    Django's own choice would heed a cookie, and take `q=0`, which means "not this one", for a wish.
    """
    for tag, quality in parse_accept_lang_header(environ.get(HEADER, "")):
        if tag == "*" or not quality:
            break
        with suppress(LookupError):
            return get_supported_language_variant(tag)
    return ENGLISH


def chosen(request: HttpRequest) -> str | None:
    """The language in a page's address, or else the one last chosen in this browser."""
    wishes = (request.GET.get("language"), request.COOKIES.get(COOKIE))
    return next((wish for wish in wishes if wish in NAMES), None)


def of_page(request: HttpRequest) -> str:
    """The language of the pages that this browser is shown."""
    return chosen(request) or asked_for(request.META)


def translated(response: Response) -> Response:
    """Marks a reply of the API whose words are in the active language."""
    response["Content-Language"] = get_language()
    patch_vary_headers(response, ["Authorization", "Accept-Language"])
    return response
