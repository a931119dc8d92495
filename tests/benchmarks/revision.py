"""Another commit of this repository, to measure beside the working tree."""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.benchmarks.report import require

_ROOT = Path(__file__).parents[2]
RELEASE = "a973e8c"  # 1.1.0
KEPT_SPEED = 0.95  # The target: this share of the other commit's moves a second.


@contextmanager
def exported(revision):
    """Gives the environment variables with which this interpreter imports that commit's code."""
    with tempfile.TemporaryDirectory(prefix="eights-revision-") as folder:
        command = ["git", "archive", "--end-of-options", revision, "accounts", "config", "games"]
        done = subprocess.run(command, cwd=_ROOT, capture_output=True)
        require(not done.returncode, f"git cannot export {revision!r}: {done.stderr.decode()}")
        with tarfile.open(fileobj=io.BytesIO(done.stdout)) as archive:
            archive.extractall(folder, filter="data")
        env = {"PYTHONPATH": folder, "PYTHONSAFEPATH": "1"}
        where = [sys.executable, "-c", "import games; print(games.__file__)"]
        found = subprocess.check_output(where, env=os.environ | env, text=True)
        require(found.startswith(folder), f"Python takes {found.strip()} for {revision}'s code.")
        yield env
