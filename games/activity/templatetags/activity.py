"""The plots on the admin's front page."""

from collections.abc import Callable
from datetime import datetime
from operator import attrgetter
from typing import Any, NamedTuple

from django import template

from games.activity import weeks
from games.activity.models import Week

register = template.Library()
# A plot is 100 high, and each week 10 wide.
_HEIGHT, _STEP = 100, 10


class Bar(NamedTuple):
    start: datetime
    label: str
    x: int
    height: float


class Plot(NamedTuple):
    title: str
    meaning: str
    highest: str
    bars: list[Bar]


def _timeout_share(week: Week) -> int | None:
    return round(100 * week.timed_out_games / week.finished_games) if week.finished_games else None


_PLOTS: list[tuple[str, str, Callable[[Week], int | None], str]] = [
    ("Sign-ups", "New accounts.", attrgetter("sign_ups"), ""),
    ("Active players", "Accounts that moved by hand.", attrgetter("active_players"), ""),
    ("Finished games", "Aborted ones are left out.", attrgetter("finished_games"), ""),
    ("Lost by timeout", "Finished games in which timeouts cost a seat.", _timeout_share, "%"),
]


@register.inclusion_tag("admin/moderation/parts/activity.html")
def activity() -> dict[str, Any]:
    counted = weeks.shown()
    plots = [_plot(counted, *each) for each in _PLOTS] if counted else []
    rows = list(zip(*(plot.bars for plot in plots), strict=True))
    return {"plots": plots, "rows": rows[::-1], "width": len(counted) * _STEP}


def _plot(
    counted: list[Week], title: str, meaning: str, read: Callable[[Week], int | None], unit: str
) -> Plot:
    values = [read(week) for week in counted]
    highest = max(value or 0 for value in values)
    bars = [
        Bar(
            week.start,
            "none" if value is None else f"{value:,}{unit}",
            place * _STEP,
            round(_HEIGHT * value / highest, 1) if value else 0,
        )
        for place, (week, value) in enumerate(zip(counted, values, strict=True))
    ]
    return Plot(title, meaning, f"{highest:,}{unit}", bars)
