"""The rules alone, against two other card game engines."""

import os
import subprocess
import sys
from functools import partial
from pathlib import Path

from platformdirs import user_cache_path

from tests.benchmarks.load import turn_about
from tests.benchmarks.report import at_least, note, ratio, require, spread, table
from tests.benchmarks.revision import KEPT_SPEED, exported

_PINS = {"rlcard": "1.2.0", "open-spiel": "2.0.2", "numpy": "2.4.6"}


async def engine(options):
    """random play, against RLCard's UNO and OpenSpiel's crazy_eights"""
    await (_against_commit if options.against else _against_rivals)(options)


async def _against_commit(options):
    seconds = options.seconds / 3
    measure = partial(_rate, sys.executable, "ours", seconds)
    with exported(options.against) as env:
        ours, other = await turn_about([measure, partial(measure, **env)], options.runs)
    times = ratio(ours, other)
    _report(options, ours, [options.against, spread(other), times, at_least(times, KEPT_SPEED)])


async def _against_rivals(options):
    theirs, seconds = _python_with_rivals(), options.seconds / 3
    pythons = {"ours": sys.executable, "rlcard": theirs, "open_spiel": theirs}
    measures = [partial(_rate, python, name, seconds) for name, python in pythons.items()]
    ours, uno, spiel = await turn_about(measures, options.runs)
    times = ratio(ours, uno)
    _report(
        options,
        ours,
        [f"RLCard {_PINS['rlcard']}, UNO", spread(uno), times, at_least(times, 3)],
        [f"OpenSpiel {_PINS['open-spiel']}, crazy_eights", spread(spiel), ratio(ours, spiel)],
    )


def _report(options, ours, *rows):
    table(
        "Engine alone",
        f"Random play on one core; {options.runs} runs of {options.seconds / 3:.2g} s.",
        ["Engine", "Moves a second", "Ours to it", "Target"],
        [["Crazy Eights", spread(ours)], *rows],
    )


async def _rate(python, name, seconds, **env):
    return float(
        _run(python, "-P", Path(__file__).with_name("random_play.py"), name, str(seconds), **env)
    )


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


def _run(*command, **env):
    done = subprocess.run(command, env=os.environ | env, capture_output=True, text=True)
    require(not done.returncode, f"`{' '.join(map(str, command))}` failed: {done.stderr}")
    return done.stdout
