"""A page's language: the one in its address, else the one last chosen here, else the browser's."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers

from config.languages import NAMES, negotiation

# Set by the server, since Safari erases within a week whatever a script stores.
COOKIE = "eights_language"
_LONGEST_SECONDS = 400 * 86400

View = Callable[..., HttpResponse]


def chosen(request: HttpRequest) -> str | None:
    wishes = (request.GET.get("language"), request.COOKIES.get(COOKIE))
    return next((wish for wish in wishes if wish in NAMES), None)


def in_chosen_language(view: View) -> View:
    """Answers in the page's language, and has the browser remember a choice."""

    @wraps(view)
    def answer(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        choice = chosen(request)
        with translation.override(choice or negotiation.asked_for(request.META)):
            response = negotiation.translated(view(request, *args, **kwargs))
        patch_vary_headers(response, ["Cookie"])
        if choice:
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(
                COOKIE, choice, _LONGEST_SECONDS, secure=secure, httponly=True, samesite="Lax"
            )
        return response

    return answer
