"""Which language a request asks for, and how a reply says which one it is in."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, TypeVar

from django.http import HttpResponseBase
from django.utils.cache import patch_vary_headers
from django.utils.translation import get_language, get_supported_language_variant
from django.utils.translation.trans_real import parse_accept_lang_header

from config.languages import ENGLISH

HEADER = "HTTP_ACCEPT_LANGUAGE"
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


def translated(response: Response) -> Response:
    """Marks a reply of the API whose words are in the active language."""
    response["Content-Language"] = get_language()
    patch_vary_headers(response, ["Authorization", "Accept-Language"])
    return response
