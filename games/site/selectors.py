"""What `GET server/` says of the operator."""

from itertools import groupby
from operator import attrgetter
from urllib.parse import urljoin

from django.conf import settings
from django.utils.translation import gettext as _

from games.engine.log import Fields
from games.play import pause
from games.site.markdown import Span, as_spans
from games.site.models import PAGES, Kind, Text


def facts() -> Fields:
    written = set(Text.objects.values_list("kind", flat=True))
    paused = pause.since() is not None
    spans = list(as_spans(source(Kind.BANNER))) if Kind.BANNER in written else []
    if paused:
        words = _("All clocks are paused. You can still move, and no turn will time out.")
        spans[:0] = [Span(f"{words} " if spans else words, bold=True)]
    return {
        "name": settings.SERVER_NAME,
        "contact": settings.CONTACT or None,
        "paused": paused,
        "banner": _plain(spans) or None,
        "banner_spans": [span._asdict() for span in spans],
        "pages": [
            {"name": kind.value, "title": str(kind.label), "url": f"{settings.PUBLIC_URL}/{kind}/"}
            for kind in PAGES
            if kind in written
        ],
    }


def source(kind: str) -> str:
    return Text.objects.filter(kind=kind).values_list("markdown", flat=True).first() or ""


def _plain(spans: list[Span]) -> str:
    """The spans as text, with each link's address after its words."""
    parts = []
    for url, run in groupby(spans, attrgetter("url")):
        words = "".join(span.text for span in run)
        if url and url.startswith(("/", "#")):
            url = urljoin(f"{settings.PUBLIC_URL}/", url)
        address = url and url.removeprefix("mailto:")
        parts.append(f"{words} ({address})" if address and address != words else words)
    return "".join(parts)
