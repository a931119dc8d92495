"""The operator's page, so that the tests run the very commands that it gives."""

import os
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[3]
PAGE = (ROOT / "docs/operations.md").read_text()


def block(heading, language="sh"):
    """The first block of code in that language under a heading."""
    section = re.search(rf"^#+ {heading}\n(.*?)(?=^#|\Z)", PAGE, re.MULTILINE | re.DOTALL)[1]
    return re.search(rf"```{language}\n(.*?)```", section, re.DOTALL)[1]


def follow(heading, site, folder, *tools):
    """Runs them in `folder`, with the site's settings. `tools` are more folders for the PATH."""
    path = os.pathsep.join(map(str, [Path(site.command).parent, *tools, os.environ["PATH"]]))
    done = subprocess.run(
        ["sh", "-e", "-c", block(heading)],
        env=site.env | {"PATH": path},
        cwd=folder,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
