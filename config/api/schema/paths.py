"""How routes are written in the schema."""

from pathlib import PurePosixPath
from typing import Any


def name_files_plainly(endpoints: list[tuple[Any, ...]]) -> list[tuple[Any, ...]]:
    """A hook of drf-spectacular. A route that is named as a file is shown without its slash."""
    return [
        (path.rstrip("/") if PurePosixPath(path).suffix else path, *rest)
        for path, *rest in endpoints
    ]
