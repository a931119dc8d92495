"""Serves the OpenAPI document. Anyone may ask for it, so it is kept once it is built."""

from datetime import date
from functools import lru_cache
from typing import Any

from django.http import HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from drf_spectacular.settings import spectacular_settings
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request


class SchemaView(SpectacularAPIView):
    @extend_schema(exclude=True)
    def get(self, request: Request, *args: Any, **kwargs: Any) -> HttpResponse:
        renderer = request.accepted_renderer
        charset = f"; charset={renderer.charset}" if renderer.charset else ""
        name = f"{spectacular_settings.TITLE}.{renderer.format}"
        headers = {"Content-Disposition": content_disposition_header(False, name)}
        content = _document(type(renderer), timezone.now().date())  # type: ignore[arg-type]
        return HttpResponse(content, f"{renderer.media_type}{charset}", headers=headers)


@lru_cache(maxsize=4)
def _document(renderer: type[BaseRenderer], day: date) -> Any:
    """Builds the document, again each day: some examples hold a date that must lie ahead."""
    schema = spectacular_settings.DEFAULT_GENERATOR_CLASS().get_schema(request=None, public=True)
    return renderer().render(schema, renderer.media_type, {})
