"""The page that holds the web client, which then speaks to the public API alone."""

from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.cache import patch_vary_headers
from django.utils.translation import get_language, get_language_bidi, gettext_lazy
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from config.api import errors
from config.api.compression import takes_gzip
from config.languages import NAMES
from config.languages.negotiation import chosen
from games.web import assets
from games.web.choice import in_chosen_language

DESCRIPTION = gettext_lazy("Play Crazy Eights with friends or bots, in minutes or over days.")
CONTENT_SECURITY_POLICY = "; ".join(
    [
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "img-src 'self'",
        "connect-src 'self'",
        "manifest-src 'self'",
        "base-uri 'none'",
        "form-action 'none'",
        "frame-ancestors 'none'",
        # The browser then refuses innerHTML and its kin, so a player's text cannot become markup.
        "require-trusted-types-for 'script'",
    ]
)


@in_chosen_language
def framed(request: HttpRequest, template: str, status: int = 200, **context: Any) -> HttpResponse:
    """A page with the client's styles and policy, the server's name and the languages."""
    client, language = assets.current(), get_language()
    frame = {
        "client": client,
        "server_name": settings.SERVER_NAME,
        "language": language,
        "direction": _direction(),
        "catalogue": client.catalogue_url(language),
        "languages": NAMES,
        "own_name": NAMES[language],
        "chosen": chosen(request),
    }
    response = render(request, template, frame | context, status=status)
    response["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
    response["Cache-Control"] = "no-cache"
    return response


def _direction() -> str:
    return "rtl" if get_language_bidi() else "ltr"


@require_safe
@gzip_page
def index(request: HttpRequest) -> HttpResponse:
    return framed(request, "web/index.html", description=DESCRIPTION)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """A page for a browser at a wrong address. Programs, and all of the API, get a problem."""
    wants_page = request.get_preferred_type(["application/json", "text/html"]) == "text/html"
    if wants_page and not request.path_info.startswith("/api/v1/"):
        response = framed(request, "web/not_found.html", 404)
    else:
        response = errors.not_found(request, exception)
    patch_vary_headers(response, ["Accept"])
    return response


@require_safe
def asset(request: HttpRequest, version: str, name: str) -> HttpResponse:
    edition = assets.edition(version)
    if edition is None or (found := edition.asset(name)) is None:
        raise Http404
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    content = found.plain
    if takes_gzip(request):
        content, headers["Content-Encoding"] = found.gzipped, "gzip"
    return HttpResponse(content, found.content_type, headers=headers)


@require_safe
@in_chosen_language
def manifest(request: HttpRequest) -> HttpResponse:
    """What lets a phone install the client. Its addresses stay the same from release to release."""
    icon = {"type": "image/png", "purpose": "any maskable"}
    name = settings.SERVER_NAME
    described = {
        "id": "/",
        "name": name,
        "short_name": "Eights" if name == settings.DEFAULT_NAME else name,
        "description": DESCRIPTION,
        "lang": get_language(),
        "dir": _direction(),
        "start_url": "/",
        "display": "standalone",
        "background_color": "#0d1815",
        "theme_color": "#0d1815",
        "icons": [
            icon | {"src": f"/static/web/notify/icon-{size}.png", "sizes": f"{size}x{size}"}
            for size in (192, 512)
        ],
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Serves the worker from the root, since it may look after only the pages at or below it."""
    script = assets.current().files["notify/service-worker.js"]
    return HttpResponse(
        script, "text/javascript; charset=utf-8", headers={"Cache-Control": "no-cache"}
    )
