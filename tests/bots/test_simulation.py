import io
import re

import pytest
from django.core.management import CommandError, call_command

from games.bots.levels import Level
from games.bots.simulation import Strength, measure
from games.engine.rules import Rules
from games.management.commands import simulate_bots


def test_the_interval_is_wilsons():
    # For no wins in n games its upper end is z^2 / (n + z^2).
    assert Strength(10, 0, 0, 0).interval == pytest.approx((0, 3.8415 / 13.8415), abs=1e-4)
    assert Strength(100, 50, 0, 0).interval == pytest.approx((0.4038, 0.5962), abs=1e-4)


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD])
def test_the_better_bots_beat_chance_against_easy(level):
    assert measure(level, Level.EASY, Rules(), 4, 150, seed=0).interval[0] > 0.25


def test_the_command_gives_the_same_wins_for_the_same_seed():
    def wins():
        out = io.StringIO()
        call_command(simulate_bots.Command(), "--games=4", "--players=2", stdout=out)
        return re.findall(r"(\w+) against 1 (\w+): won ([\d.]+)%", out.getvalue())

    first = wins()
    assert [line[:2] for line in first] == list(simulate_bots.MATCHES)
    assert wins() == first


@pytest.mark.parametrize("bad", [["--games=0"], ["--players=7"], ["--match", "hard", "expert"]])
def test_the_command_names_a_bad_option(bad):
    with pytest.raises(CommandError, match=bad[0].split("=")[0]):
        call_command(simulate_bots.Command(), *bad)
