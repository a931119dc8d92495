import io
import json
import random
from importlib.resources import files

import pytest
from django.core.management import call_command

from games.bots.features import Features, Situation
from games.bots.hard import tuned_weights, weights_as_json
from games.bots.tuning.regression import products, ridge
from games.management.commands import tune_bots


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


def test_the_command_prints_a_weight_for_each_feature_in_each_situation():
    out = io.StringIO()
    call_command(tune_bots.Command(), "--games=1", stdout=out, stderr=io.StringIO())
    weights = json.loads(out.getvalue())
    assert tuple(weights) == Features._fields
    assert {tuple(row) for row in weights.values()} == {Situation._fields}
    assert weights["points"]["always"] != 0
