"""A user's function against the hard bot, through `eights arena`."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

from tests.benchmarks.report import require, table, under
from tests.support.server import EIGHTS

_GAMES = 10_000
_SIMPLE = 'def choose(view, log):\n    return view["you"]["legal_moves"][0]\n'


async def arena(options):
    """10,000 games of a simple function against three hard bots"""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "simple.py").write_text(_SIMPLE)
        words = ["arena", "--match", "simple.py:choose", "hard", "--games", str(_GAMES)]
        began, before = time.perf_counter(), _processor_seconds()
        done = subprocess.run([EIGHTS, *words], cwd=folder, capture_output=True, text=True)
        took, worked = time.perf_counter() - began, _processor_seconds() - before
    require(f"of {_GAMES:,} games" in done.stdout, f"The arena failed: {done.stderr}")
    table(
        "Arena",
        "A function that makes its first legal move, against three hard bots; one run.",
        ["Games", "Seconds", "Processor seconds", "Cores kept busy", "Target, seconds"],
        [[_GAMES, took, worked, worked / took, under(took, 180)]],
    )


def _processor_seconds():
    times = os.times()
    return times.children_user + times.children_system
