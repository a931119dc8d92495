"""Runs each program in docs/engine.md, as it stands there."""

import re
import sys

import pytest

from games.arena.match import Match, play_deal
from games.arena.score import score
from games.rl.observations import PARTS
from tests.docs.guides import DOCS, program
from tests.support.postgres import postgres_run


@pytest.mark.parametrize("heading", ["Playing a game", "The environment"])
def test_an_example_prints_what_the_guide_shows(heading, capsys):
    exec(program("engine.md", heading), {})
    assert capsys.readouterr().out == program("engine.md", heading, "text")


def test_the_parts_of_an_observation_are_as_listed():
    rows = re.findall(r"^\| (`.*`) \| (\d+) \|", (DOCS / "engine.md").read_text(), re.MULTILINE)
    listed = [(name, int(size)) for names, size in rows for name in re.findall(r"\w+", names)]
    assert listed == [(name, part.stop - part.start) for name, part in PARTS.items()]


@postgres_run
def test_the_trained_policy_beats_the_easy_bot_in_the_arena(tmp_path, monkeypatch):
    (tmp_path / "policy.py").write_text(program("engine.md", "A policy for the arena"))
    monkeypatch.syspath_prepend(tmp_path)
    exec(program("engine.md", "Training it"), {})
    del sys.modules["policy"]
    match = Match(f"{tmp_path / 'policy.py'}:choose", "easy", games=80, players=2, seed=1)
    assert score([play_deal(match, deal) for deal in range(40)]).low > 0.5
