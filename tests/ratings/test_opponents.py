"""A provisional player's standing remembers their opponents, so a game's end reads no past."""

from uuid import UUID

import pytest

from games.models import Standing
from games.ratings import standings
from games.ratings.voiding import void_all
from tests.ratings.steps import one_round, profile


def test_another_game_with_the_same_opponent_reads_none_of_the_others(ana, ben, monkeypatch):
    for _ in range(5):
        one_round(ana, ben)
    monkeypatch.setattr(standings, "_opposing", lambda *_: pytest.fail("It read the past."))
    one_round(ana, ben)
    assert profile(ana)["stats"]["rated_games"] == 6


def test_opponents_from_before_the_upgrade_count(ana, ben, cat, dan):
    for other in (ben, ben, cat, cat, cat):
        one_round(ana, other)
    Standing.objects.update(opponents=None)
    one_round(ana, dan)
    assert not profile(ana)["provisional"]


def test_the_opponent_of_a_voided_game_counts_only_when_met_again(ana, ben, cat, dan):
    games = [one_round(ana, other) for other in (ben, cat, cat, cat, cat, cat)]
    void_all([UUID(games[0]["id"])])
    one_round(ana, dan)
    assert profile(ana)["provisional"]
    one_round(ana, ben)
    assert not profile(ana)["provisional"]
    assert list(standings.faults()) == []
