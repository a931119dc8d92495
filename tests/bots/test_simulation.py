import io
import re

import pytest
from django.core.management import CommandError, call_command

from games.bots.levels import Level
from games.bots.simulation import measure, wilson
from games.bots.table import shuffler
from games.engine.fairness import reshuffle_number
from games.engine.rules import Rules
from games.management.commands import simulate_bots


def test_the_interval_is_wilsons():
    # For no wins in n games its upper end is z^2 / (n + z^2).
    assert wilson(0, 10) == pytest.approx((0, 3.8415 / 13.8415), abs=1e-4)
    assert wilson(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD])
def test_the_better_bots_beat_chance_against_easy(level):
    found = measure(level, Level.EASY, Rules(), 4, 150, seed=0)
    assert wilson(sum(found.wins) / 150, 150)[0] > 0.25


def test_each_deal_is_played_from_every_seat():
    found = measure(Level.MEDIUM, Level.MEDIUM, Rules(), 3, 13, seed=0)
    assert (found.games, found.wins[:4]) == ([3, 3, 3, 3, 1], [1, 1, 1, 1])


def test_a_reshuffle_changes_no_later_deal():
    plain, reshuffled = shuffler("1"), shuffler("1")
    assert plain(1) == reshuffled(1) != reshuffled(reshuffle_number(1, 1))
    assert plain(2) == reshuffled(2) != plain(1)


def test_the_command_seats_as_many_as_each_preset_allows():
    out = io.StringIO()
    options = "--games 2 --players most --presets standard Family --match medium easy"
    call_command(simulate_bots.Command(), *options.split(), stdout=out)
    found = re.findall(r"(\w+): 2 games.*\nmedium against (\d)", out.getvalue())
    assert found == [("standard", "5"), ("family", "7")]


def test_the_command_gives_the_same_wins_for_the_same_seed():
    def wins():
        out = io.StringIO()
        call_command(simulate_bots.Command(), "--games=4", "--players=2", stdout=out)
        return re.findall(r"(\w+) against 1 (\w+): won ([\d.]+)%", out.getvalue())

    first = wins()
    assert [line[:2] for line in first] == list(simulate_bots.MATCHES)
    assert wins() == first


@pytest.mark.parametrize(
    "bad", [["--games=0"], ["--players=7"], ["--presets=uno"], ["--match", "hard", "master"]]
)
def test_the_command_names_a_bad_option(bad):
    with pytest.raises(CommandError, match=bad[0].split("=")[0]):
        call_command(simulate_bots.Command(), *bad)
