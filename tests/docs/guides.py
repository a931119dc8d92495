"""The programs in the docs, as they stand there."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def program(page, heading, language="python"):
    """The first block in that language under a heading."""
    section = (DOCS / page).read_text().partition(f"# {heading}\n")[2]
    return re.search(rf"```{language}\n(.*?)```", section, re.DOTALL)[1]
