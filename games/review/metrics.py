"""How many reviews wait, for Prometheus."""

from collections.abc import Iterator

from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from games.review.models import Review


class ReviewGauges(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        queued = Review.objects.filter(due_at__isnull=False).count()
        yield GaugeMetricFamily("eights_queued_reviews", "Reviews that wait for a worker.", queued)
