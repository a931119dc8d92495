"""The interval holds the true share as often as it says."""

import random

import pytest

from games.arena.score import DealResult, score
from games.bots.simulation import wilson


def independent(rng):
    return sum(rng.random() < 0.3 for _ in range(4))


def mostly_the_luck_of_the_seat(rng):
    return 1 + (rng.random() < 0.2)


def all_or_nothing(rng):
    return 4 * (rng.random() < 0.3)


@pytest.mark.parametrize("wins", [independent, mostly_the_luck_of_the_seat, all_or_nothing])
def test_the_interval_covers_the_true_share(wins):
    rng = random.Random(8)
    scores = [score([DealResult(4, wins(rng)) for _ in range(100)]) for _ in range(500)]
    assert 0.92 < sum(each.low < 0.3 < each.high for each in scores) / len(scores) < 0.98


def test_few_deals_count_as_independent_games():
    assert score([DealResult(4, 1)] * 5) == (0.25, *wilson(0.25, 20))


@pytest.mark.parametrize("wins", [0, 1, 4])
def test_deals_that_all_agree_still_leave_doubt(wins):
    share, low, high = score([DealResult(4, wins)] * 50)
    assert share == wins / 4
    assert 0 <= low < high <= 1 + 1e-9
