import io
import json
import random
from importlib.resources import files

import pytest
from django.core.management import call_command

from games.bots.features import FIRST_HOUSE_SITUATION, Features, Situation, situation
from games.bots.hard import tuned_weights, weights_as_json
from games.bots.tuning.fitting import ROWS
from games.bots.tuning.practice import Tables
from games.bots.tuning.regression import products, ridge
from games.engine.sight import seat_view
from games.management.commands import tune_bots
from tests.engine.positions import RULE_SETS, position


def test_least_squares_finds_the_weights_behind_exact_data():
    rng = random.Random(1)
    points = [(1, rng.random(), rng.random()) for _ in range(20)]
    *gram, targets = products([(*point, 2 - 3 * point[1] + 0.5 * point[2]) for point in points])
    assert ridge(gram, targets[:-1], [0, 0, 0]) == pytest.approx([2, -3, 0.5])


def test_a_penalty_pulls_a_weight_towards_zero():
    assert ridge([[4.0]], [8.0], [12.0]) == [0.5]


def test_the_shipped_weights_are_in_the_form_that_tuning_prints():
    shipped = files("games.bots").joinpath("weights.json").read_text()
    assert weights_as_json(tuned_weights()) == shipped


@pytest.mark.parametrize("tables", Tables)
def test_the_command_prints_every_weight_and_changes_only_its_own(tables):
    out = io.StringIO()
    call_command(
        tune_bots.Command(), "--games=1", f"--tables={tables}", stdout=out, stderr=io.StringIO()
    )
    weights, shipped = json.loads(out.getvalue()), json.loads(weights_as_json(tuned_weights()))
    assert tuple(weights) == Features._fields
    assert {tuple(row) for row in weights.values()} == {Situation._fields}
    changed = {
        row
        for row in Situation._fields
        if any(weights[name][row] != shipped[name][row] for name in weights)
    }
    assert changed
    assert changed <= set(Situation._fields[ROWS[tables]])


def test_no_weight_of_house_rules_counts_under_the_rule_sheet():
    for rules in RULE_SETS:
        for hands in ("4S | KC", "4S | KC | 3C | 4C | 5C | 6C"):
            view = seat_view(position(hands, "5S", **rules._asdict()), 0)
            assert not any(situation(view)[FIRST_HOUSE_SITUATION:])
