"""The terms and the privacy page. They are plain HTML, to be read with no login and no script."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from games.site.markdown import as_html
from games.site.models import Kind, Text
from games.web.views import framed


@require_safe
def page(request: HttpRequest, kind: Kind) -> HttpResponse:
    text = get_object_or_404(Text, kind=kind)
    shown = {"title": kind.label, "body": as_html(text.markdown), "changed_at": text.changed_at}
    return framed(request, "site/page.html", 200, **shown)
