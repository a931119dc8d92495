"""Prometheus metrics, added up over the processes of one `eights serve`."""

from collections.abc import Iterator
from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, Metric
from prometheus_client.exposition import CONTENT_TYPE_LATEST, generate_latest
from prometheus_client.registry import Collector

from config.api.problems import Problem
from config.db.sql import OUTAGES
from config.server.metrics import process

REQUESTS = Counter("eights_requests", "Requests answered.", ["method", "route", "status"])
REQUEST_SECONDS = Histogram(
    "eights_request_seconds",
    "Time to answer, queueing included, but not the wait of a stream or long poll.",
    ["route"],
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
OPEN_REPLIES = Gauge("eights_held_requests", "Open streams and long polls.")


@csrf_exempt
def scrape(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        detail = _("Metrics are off. The operator can set EIGHTS_METRICS_TOKEN.")
        return Problem("not_found", detail).response()
    sent = request.headers.get("Authorization", "")
    if not constant_time_compare(sent, f"Bearer {settings.METRICS_TOKEN}"):
        return Problem(
            "not_authenticated", _("Send the metrics token as a Bearer token.")
        ).response()
    text = generate_latest(_Processes()) + _from_database()
    return HttpResponse(text, content_type=CONTENT_TYPE_LATEST)


class _Processes(Collector):
    def collect(self) -> Iterator[Metric]:
        for family, samples in process.totals().items():
            metric = Metric(*family)
            for (name, labels), value in samples.items():
                metric.add_sample(name, dict(labels), value)
            yield metric


def _from_database() -> bytes:
    registry = CollectorRegistry()
    for name in settings.METRICS_COLLECTORS:
        registry.register(import_string(name)())
    # The other metrics matter most while the database is down.
    with suppress(*OUTAGES):
        return generate_latest(registry)
    return b""
