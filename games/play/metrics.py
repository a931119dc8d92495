"""Metrics that are read from the database at each scrape, and so the same on every server."""

from collections.abc import Iterator

from django.db.models import Count, Min
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from accounts.models import Letter
from config import clock
from games.models import OPEN, Game
from games.models.damage import Damage
from games.play import pause


class GameGauges(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        now, open_games = clock.now(), Game.objects.filter(status__in=OPEN)
        counts = dict(open_games.values_list("status").annotate(Count("id")))
        games = GaugeMetricFamily("eights_games", "Open games.", labels=["status"])
        for status in OPEN:
            games.add_metric([status], counts.get(status, 0))
        yield games
        oldest = Game.objects.filter(due_at__lte=now).aggregate(at=Min("due_at"))["at"] or now
        yield GaugeMetricFamily(
            "eights_worker_lag_seconds",
            "How long the most overdue game has waited for a worker.",
            (now - oldest).total_seconds(),
        )
        yield GaugeMetricFamily(
            "eights_failing_games",
            "Games on which the worker's last attempt failed.",
            open_games.filter(failures__gt=0).count(),
        )
        yield GaugeMetricFamily(
            "eights_damaged_games", "Games whose rows need rebuilding.", Damage.objects.count()
        )
        yield GaugeMetricFamily("eights_letters", "Mail not yet sent.", Letter.objects.count())
        yield GaugeMetricFamily("eights_paused", "1 while clocks are paused.", bool(pause.since()))
