"""The weekly counts, on the admin's front page and as metrics."""

import re
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.activity import chores, weeks
from games.activity.models import COUNTS, Week
from games.models import Game
from tests.moderation.conftest import mod, moderator  # noqa: F401
from tests.moderation.desk import Desk
from tests.ratings.steps import one_round
from tests.support.clock import work
from tests.support.players import local_client, seat_all


@pytest.fixture
def fortnight(clock, player):
    """Last week four signed up, and two played. This week one joins, and a seat times out."""
    clock.now = datetime(2031, 3, 2, 23, tzinfo=UTC)  # A Sunday.
    ana, ben, cat, dan = (
        player(name, joined_at=clock.now) for name in ("ana", "ben", "cat", "dan")
    )
    one_round(ana, ben)
    one_round(ana, ben)
    idle = seat_all([cat, dan], turn_seconds=60)
    ana.act(ana.create(), "leave")
    clock.now = datetime(2031, 3, 3, tzinfo=UTC)
    eve = player("eve", joined_at=clock.now)
    while Game.objects.get(pk=idle["id"]).status == "active":
        work()
        clock.advance(seconds=60)
    one_round(ana, eve)
    one_round(ben, eve)
    clock.advance(hours=1)
    weeks.bring_up_to_date()
    return ana, ben


def counts():
    return [tuple(getattr(week, name) for name in COUNTS) for week in weeks.shown()]


def test_each_week_has_its_own_counts(fortnight):
    assert counts() == [(0, 0, 0, 0)] * 24 + [(4, 2, 2, 0), (1, 3, 3, 1)]
    assert [week.final for week in weeks.shown()] == [True] * 25 + [False]


def test_a_past_week_is_counted_once_and_this_one_again(fortnight, django_assert_num_queries):
    with django_assert_num_queries(5):
        weeks.bring_up_to_date()
    one_round(*fortnight)
    weeks.bring_up_to_date()
    assert counts()[-1] == (1, 3, 4, 1)


def test_the_front_page_plots_them_without_reading_a_game(fortnight, mod):  # noqa: F811
    with CaptureQueriesContext(connection) as queries:
        page = mod.get("").content.decode()
    assert not [query for query in queries if "games_" in query["sql"].partition("FROM")[2]]
    bars = re.findall(r'height="([\d.]+)"><title>Week of (?:24 Feb|3 Mar): (.+?)<', page)
    assert bars == [
        *(("100.0", "4"), ("25.0", "1")),
        *(("66.7", "2"), ("100.0", "3")),
        *(("66.7", "2"), ("100.0", "3")),
        *(("0", "0%"), ("100.0", "33%")),
    ]


def test_the_page_says_if_nothing_is_counted_and_is_for_those_who_see_games(mod, player):  # noqa: F811
    assert "No week has been counted yet" in mod.read("")
    assert "By week" not in Desk(player("staff", is_staff=True)).read("")


def test_the_same_counts_are_metrics(fortnight, settings):
    settings.METRICS_TOKEN = "metrics"
    scraped = local_client("metrics").get("http://localhost/metrics/").text
    found = re.findall(r'^eights_weekly_(\w+)\{week="(\w+)"\} (\d+)\.0$', scraped, re.MULTILINE)
    assert found == [
        (name, week, str(count))
        for name, *both in zip(COUNTS, *counts()[-2:], strict=True)
        for week, count in zip(("last", "this"), both, strict=True)
    ]


def test_the_worker_rests_after_counting(db, django_assert_num_queries):
    counter = chores.Counter()
    counter.count_if_rested()
    assert Week.objects.count() == 26
    with django_assert_num_queries(0):
        counter.count_if_rested()
