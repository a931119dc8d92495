"""A page's language: the one in its address, else the one last chosen here, else the browser's."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers

from config.languages.negotiation import COOKIE, chosen, of_page, translated

_LONGEST_SECONDS = 400 * 86400

View = Callable[..., HttpResponse]


def in_chosen_language(view: View) -> View:
    """Answers in the page's language, and has the browser remember a choice."""

    @wraps(view)
    def answer(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        with translation.override(of_page(request)):
            response = translated(view(request, *args, **kwargs))
        patch_vary_headers(response, ["Cookie"])
        if choice := chosen(request):
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(
                COOKIE, choice, _LONGEST_SECONDS, secure=secure, httponly=True, samesite="Lax"
            )
        return response

    return answer
