"""This week's counts and the last one's, as metrics."""

from collections.abc import Iterator

from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from games.activity import weeks
from games.activity.models import Week

_MEANINGS = {
    "sign_ups": "Accounts made in the week.",
    "active_players": "Accounts that moved by hand in the week.",
    "finished_games": "Games that finished in the week.",
    "timed_out_games": "Games that finished in the week, and in which a seat was lost by timeout.",
}


class WeekGauges(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        labels = dict(zip(weeks.starts()[-2:], ("last", "this"), strict=True))
        counted = list(Week.objects.filter(start__in=labels).order_by("start"))
        for name, meaning in _MEANINGS.items():
            gauge = GaugeMetricFamily(f"eights_weekly_{name}", meaning, labels=["week"])
            for week in counted:
                gauge.add_metric([labels[week.start]], getattr(week, name))
            yield gauge
