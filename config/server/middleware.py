"""The checks that every request passes before any route is looked up."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from corsheaders.middleware import CorsMiddleware
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port, validate_host
from django.template.response import SimpleTemplateResponse
from django.urls import ResolverMatch, URLResolver, get_resolver
from django.utils import translation
from django.utils.translation import gettext as _

from config.api.fast_path import on_the_loop
from config.api.problems import Problem
from config.languages import ENGLISH, negotiation

ROUTE = "eights.route"
_ALWAYS_ENGLISH = ("/admin", "/api/schema", "/api/docs")


class LanguageMiddleware:
    """Makes the language that a request asks for the active one, until it is answered."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # The event loop sends only moves that succeed, and those have no words.
        if negotiation.HEADER not in request.META or on_the_loop(request):
            return self.get_response(request)
        language = negotiation.asked_for(request.META)
        if language == ENGLISH or request.path_info.startswith(_ALWAYS_ENGLISH):
            return self.get_response(request)
        with translation.override(language, deactivate=True):
            return self.get_response(request)


class RequestChecksMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # A redirect would lose the body of a POST, so both spellings are the same route.
        if not request.path_info.endswith("/") and not request.path_info.startswith("/static/"):
            request.path_info += "/"
        if problem := _refusal(request):
            return problem.response()
        api = request.path_info.startswith("/api/v1/")
        response = _call_view(request) if api else self.get_response(request)
        if match := request.resolver_match:
            request.META[ROUTE] = match.route
        return response


class CrossOriginMiddleware(CorsMiddleware):
    def __call__(self, request: HttpRequest) -> Any:
        """Adds CORS headers only if there is an Origin, which saves 2% of a program's move.

        Only browsers send one, and API replies are private, so no cache mixes them up.
        """
        if "HTTP_ORIGIN" in request.META:
            return super().__call__(request)
        return self.get_response(request)


def _call_view(request: HttpRequest) -> HttpResponse:
    """Calls an API view directly, past all later middleware, which saves 5% of a move's time.

    That middleware is for cookies, sessions and pages, and the API has none.
    """
    request.resolver_match = match = _resolve(get_resolver(), request.path_info)
    response: HttpResponse = match.func(request, **match.kwargs)
    return response.render() if isinstance(response, SimpleTemplateResponse) else response


@lru_cache(maxsize=256)
def _resolve(resolver: URLResolver, path: str) -> ResolverMatch:
    """Finds a path's view. A game's moves all go to one path, so the cache saves 4% of each."""
    return resolver.resolve(path)


def _refusal(request: HttpRequest) -> Problem | None:
    length = request.META.get("CONTENT_LENGTH")
    if length and int(length) > (most := settings.DATA_UPLOAD_MAX_MEMORY_SIZE):
        detail = _("The body is over {size} KiB. Send less.").format(size=most // 1024)
        return Problem("too_large", detail)
    query = request.META.get("QUERY_STRING", "")
    if "\0" in request.path_info or "%00" in query or "\0" in query:
        return Problem("malformed", _("The address holds a NUL character. Take it out."))
    # Load balancers and scrapers call these by an internal address.
    if request.path_info not in ("/healthz/", "/metrics/"):
        host = request._get_raw_host()  # type: ignore[attr-defined]
        if not _answers_to(host, *settings.ALLOWED_HOSTS):
            return Problem(
                "malformed",
                _(
                    "This server does not answer to that Host. Its operator can allow the name "
                    "with EIGHTS_PUBLIC_URL or EIGHTS_ALLOWED_HOSTS."
                ),
            )
    return None


@lru_cache(maxsize=16)
def _answers_to(host: str, *allowed: str) -> bool:
    domain, _port = split_domain_port(host)
    return bool(domain) and validate_host(domain, allowed)
