"""Serves the OpenAPI document. Anyone may ask for it, so it is built once and not each time."""

from functools import cache
from typing import Any

from django.http import HttpResponse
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
        content = _document(type(renderer))
        return HttpResponse(content, f"{renderer.media_type}{charset}", headers=headers)


@cache
def _document(renderer: type[BaseRenderer]) -> Any:
    schema = spectacular_settings.DEFAULT_GENERATOR_CLASS().get_schema(request=None, public=True)
    return renderer().render(schema, renderer.media_type, {})
