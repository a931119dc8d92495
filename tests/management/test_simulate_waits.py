"""What plans save, and the days that the clients promise, by the simulation."""

import json
import re
from io import StringIO
from pathlib import Path
from statistics import geometric_mean

import pytest
from django.core.management import call_command

import games
from games.management.waits import Help, median_days, median_waits, shares_won
from games.terminal.lengths import DAYS
from tests.support.postgres import postgres_run

pytestmark = postgres_run  # They need no database, so one of the two runs is enough.


@pytest.mark.parametrize(("players", "most"), [(2, 25), (4, 18)])
def test_players_who_accept_the_offered_order_are_seldom_waited_for(players, most):
    assert median_waits(players, Help.PLANS, 100)[0] <= most


def test_a_planner_wins_as_often_as_one_who_moves_by_hand():
    planner, by_hand = shares_won(2, 150)
    # The published figures have over ten times the games, and so a smaller margin.
    assert planner == pytest.approx(by_hand, abs=0.06)


def test_both_clients_have_the_days_that_the_simulation_gives():
    script = (Path(games.__file__).parent / "static/web/plans/days.js").read_text()
    rows = re.findall(r"(?m)^  (\d): (\[.*\]),$", script)
    assert {int(seats): json.loads(row) for seats, row in rows} == DAYS
    # One line as it was published. The others come from a small sample, so a table size at a time.
    assert median_days(4, Help.PLANS, 400) == [length[-1] for length in DAYS[4]]
    ratios = {
        seats: [
            days / DAYS[seats][length][column]
            for column, help_ in enumerate(Help)
            for length, days in enumerate(median_days(seats, help_, 21))
        ]
        for seats in DAYS
    }
    assert all(0.5 <= ratio <= 2 for each in ratios.values() for ratio in each), ratios
    means = [geometric_mean(each) for each in ratios.values()]
    assert means == pytest.approx([1] * len(DAYS), abs=0.25)
    assert geometric_mean(means) == pytest.approx(1, abs=0.08)


@pytest.mark.parametrize(("flags", "rows"), [([], 7), (["--lengths"], 7), (["--wins"], 2)])
def test_each_table_is_printed_whole(flags, rows):
    call_command("simulate_waits", *flags, "--games", "1", stdout=(printed := StringIO()))
    lines = printed.getvalue().splitlines()
    assert (len(lines), len({line.count("|") for line in lines})) == (2 + rows, 1)
