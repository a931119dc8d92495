"""The rules alone, against two other card game engines."""

import subprocess
import sys
from functools import partial
from pathlib import Path

from platformdirs import user_cache_path

from tests.benchmarks.load import turn_about
from tests.benchmarks.report import at_least, note, ratio, require, spread, table

_ROOT = Path(__file__).parents[2]
_PINS = {"rlcard": "1.2.0", "open-spiel": "2.0.2", "numpy": "2.4.6"}


async def engine(options):
    """random play, against RLCard's UNO and OpenSpiel's crazy_eights"""
    theirs, seconds = _python_with_rivals(), options.seconds / 3
    pythons = {"ours": sys.executable, "rlcard": theirs, "open_spiel": theirs}
    measures = [partial(_rate, python, name, seconds) for name, python in pythons.items()]
    ours, uno, spiel = await turn_about(measures, options.runs)
    times = ratio(ours, uno)
    table(
        "Engine alone",
        f"Random play on one core; {options.runs} runs of {seconds:.2g} s.",
        ["Engine", "Moves a second", "Ours to it", "Target"],
        [
            ["Crazy Eights", spread(ours)],
            [f"RLCard {_PINS['rlcard']}, UNO", spread(uno), times, at_least(times, 3)],
            [f"OpenSpiel {_PINS['open-spiel']}, crazy_eights", spread(spiel), ratio(ours, spiel)],
        ],
    )


async def _rate(python, name, seconds):
    return float(_run(python, "-m", "tests.benchmarks.random_play", name, str(seconds)))


def _python_with_rivals():
    folder = user_cache_path("crazy-eights") / f"benchmark-engines-{sys.implementation.cache_tag}"
    python, installed = folder / "bin" / "python", folder / "installed"
    wanted = " ".join(f"{name}=={version}" for name, version in _PINS.items())
    if not installed.exists() or installed.read_text() != wanted:
        note(f"Installing {wanted} in {folder}.")
        _run(sys.executable, "-m", "venv", folder)
        _run(python, "-m", "pip", "install", *wanted.split())
        installed.write_text(wanted)
    return python


def _run(*command):
    done = subprocess.run(command, cwd=_ROOT, capture_output=True, text=True)
    require(not done.returncode, f"`{' '.join(map(str, command))}` failed: {done.stderr}")
    return done.stdout
