"""The web client's files as one edition: named by a hash of them all, and compressed once.

Modules import each other by relative addresses, so a page that starts in one edition's folder
stays in it, and a browser may keep that folder for good.
"""

import gzip
import hashlib
import mimetypes
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parents[1] / "static/web"
# Later sheets override earlier ones. Any other comes after these, in the order of its path.
_FIRST_SHEETS = [
    f"css/{name}.css"
    for name in ("base", "controls", "cards", "pages", "felt", "seats", "hand", "table", "sideways")
]
# Python's own table, without the system's, which differs from host to host.
_TYPES = mimetypes.MimeTypes()
_TYPES.add_type("text/javascript", ".js")


class Asset(NamedTuple):
    content_type: str
    plain: bytes
    gzipped: bytes


class Edition(NamedTuple):
    version: str
    assets: dict[str, Asset]

    @property
    def url(self) -> str:
        """The address of its folder, with the last slash."""
        return f"/static/client/{self.version}/"

    @property
    def sheets(self) -> list[str]:
        others = [n for n in self.assets if n.endswith(".css") and n not in _FIRST_SHEETS]
        return [name for name in _FIRST_SHEETS + others if name in self.assets]

    @property
    def modules(self) -> list[str]:
        """The scripts to preload: all but the service worker, which is no part of the page."""
        return [n for n in self.assets if n.endswith(".js") and "service-worker" not in n]


_last: Edition | None = None


def current() -> Edition:
    """What is on the disk. It is read again after an edit, so there is no step to build it."""
    global _last
    # Editors keep their swap and lock files, which come and go, under a leading dot.
    found = [(path, path.stat()) for path in sorted(FOLDER.rglob("[!.]*.*"))]
    _last = _read(tuple((path, stat.st_mtime_ns, stat.st_size) for path, stat in found))
    return _last


def edition(version: str) -> Edition | None:
    """The edition with this version, or None.

    Another release's page must fail to load rather than get our files.
    """
    found = _last if _last and _last.version == version else current()
    return found if found.version == version else None


@lru_cache(maxsize=1)
def _read(files: tuple[tuple[Path, int, int], ...]) -> Edition:
    assets, digest = {}, hashlib.sha256()
    for path, *_ in files:
        name, plain = path.relative_to(FOLDER).as_posix(), path.read_bytes()
        digest.update(b"%b %d %b" % (name.encode(), len(plain), plain))
        assets[name] = Asset(_content_type(name), plain, gzip.compress(plain, mtime=0))
    return Edition(digest.hexdigest()[:12], assets)


def _content_type(name: str) -> str:
    found = _TYPES.guess_type(name)[0] or "application/octet-stream"
    return f"{found}; charset=utf-8" if found.startswith("text/") else found
