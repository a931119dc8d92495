"""tests/system/operations/test_upgrades.py migrates the whole database that 1.0.0 left."""

from importlib import import_module

from django.apps import apps

from games.models import Standing
from games.ratings import standings
from tests.ratings.steps import as_if_counted_by_1_0, one_round, profile, walkover

migration = import_module("games.migrations.0007_standings_so_far")


def test_the_upgrade_finds_who_is_established_and_changes_no_rating(ana, ben, cat, dan):
    for other in (ben, ben, ben, ben, ben, cat):
        one_round(ana, other)
    one_round(ana, cat, dan)
    walkover(ben, cat)
    walkover(ben, dan)
    before = [profile(player) for player in (ana, ben, cat, dan)]
    as_if_counted_by_1_0()
    Standing.objects.update(early_games=0, established=False)

    migration.describe_standings(apps, None)

    assert [profile(player) for player in (ana, ben, cat, dan)] == before
    assert [each["provisional"] for each in before] == [False, True, True, True]
    assert list(standings.faults()) == []
