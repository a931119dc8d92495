"""The web client's files as one edition: named by a hash of them all, and compressed once.

A page that starts in one edition's folder stays in it, and a browser may keep that folder for good.
"""

import gzip
import hashlib
import mimetypes
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from games.web import bundles, catalogues

FOLDER = Path(__file__).parents[1] / "static/web"
# Later sheets override earlier ones. Any other comes after these, in the order of its path.
_FIRST_SHEETS = [
    f"css/{name}.css"
    for name in ("base", "controls", "cards", "pages", "felt", "seats", "hand", "table", "sideways")
]
_NOT_MODULES = ("loader.js", "notify/service-worker.js")
# A bundle changes also when the way of making it does.
_JOINING_CODE = b"".join(
    Path(source).read_bytes() for source in (__file__, bundles.__file__, catalogues.__file__)
)
# Python's own table, without the system's, which differs from host to host.
_TYPES = mimetypes.MimeTypes()
_TYPES.add_type("text/javascript", ".js")


class Asset(NamedTuple):
    content_type: str
    plain: bytes
    gzipped: bytes


class Edition:
    """The files, and the bundles that are made of them when they are first asked for.

    | Bundle | Holds |
    |---|---|
    | `sheets.bundle.css` | Every style sheet |
    | `main.bundle.js` | The loader, `main.js` and all that it needs |
    | `PATH.bundle.js` | `PATH.js` and all that it needs, less the first bundle |
    | `rest.bundle.js` | Every module that the first bundle lacks |
    | `languages/CODE.json` | That language's texts |
    """

    def __init__(self, version: str, files: dict[str, bytes]) -> None:
        self.version, self.files = version, files
        self.url = f"/static/client/{version}/"
        self._assets: dict[str, Asset] = {}

    def asset(self, name: str) -> Asset | None:
        if name not in self._assets:
            plain = self.files[name] if name in self.files else self._bundle(name)
            if plain is None:
                return None
            self._assets[name] = Asset(_content_type(name), plain, gzip.compress(plain, mtime=0))
        return self._assets[name]

    def catalogue_url(self, language: str) -> str | None:
        has_one = catalogues.name_of(language) in self.files
        return f"{self.url}languages/{language}.json" if has_one else None

    def _bundle(self, name: str) -> bytes | None:
        if name.endswith(".json"):
            compiled = self.files.get(name.removesuffix(".json") + ".mo")
            return compiled and catalogues.as_json(compiled)
        if name == "sheets.bundle.css":
            others = [n for n in self.files if n.endswith(".css") and n not in _FIRST_SHEETS]
            return b"\n".join(self.files[n] for n in _FIRST_SHEETS + others if n in self.files)
        if not name.endswith(".bundle.js"):
            return None
        path, modules = name.removesuffix(".bundle.js") + ".js", self._modules
        first = bundles.needed_by("main.js", modules)
        if path == "main.js":
            start = f"runClient({bundles.joined(first, modules)});\n"
            return self.files["loader.js"] + start.encode()
        if path != "rest.js" and path not in modules:
            return None
        wanted = set(modules) if path == "rest.js" else bundles.needed_by(path, modules)
        return f"export default {bundles.joined(wanted - first, modules)};\n".encode()

    @cached_property
    def _modules(self) -> dict[str, bundles.Module]:
        paths = [n for n in self.files if n.endswith(".js") and n not in _NOT_MODULES]
        return bundles.read_modules({path: self.files[path].decode() for path in paths})


_last: Edition | None = None


def current() -> Edition:
    """What is on the disk. It is read again after an edit, so there is no step to build it."""
    global _last
    # Editors keep their swap and lock files, which come and go, under a leading dot.
    paths = [*sorted(FOLDER.rglob("[!.]*.*")), *catalogues.paths().values()]
    found = [(path, path.stat()) for path in paths]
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
    contents, digest = {}, hashlib.sha256(_JOINING_CODE)
    names = {path: name for name, path in catalogues.paths().items()}
    for path, *_ in files:
        name, plain = names.get(path) or path.relative_to(FOLDER).as_posix(), path.read_bytes()
        digest.update(b"%b %d %b" % (name.encode(), len(plain), plain))
        contents[name] = plain
    return Edition(digest.hexdigest()[:12], contents)


def _content_type(name: str) -> str:
    found = _TYPES.guess_type(name)[0] or "application/octet-stream"
    return f"{found}; charset=utf-8" if found.startswith("text/") else found
