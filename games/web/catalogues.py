"""The client's compiled catalogues, as the JSON that `languages/catalogue.js` reads."""

from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path
from typing import Any

import orjson
from django.utils.translation import to_locale

from config import languages


def name_of(language: str) -> str:
    return f"languages/{language}.mo"


def paths() -> dict[str, Path]:
    """Each compiled catalogue, by its name in an edition. English has none."""
    found = {
        name_of(language): languages.LOCALE / to_locale(language) / "LC_MESSAGES/client.mo"
        for language in languages.NAMES
    }
    return {name: path for name, path in found.items() if path.exists()}


def as_json(compiled: bytes) -> bytes:
    # Python has no public way to list a catalogue, and Django's JSONCatalog reads it like this too.
    catalogue: Any = GNUTranslations(BytesIO(compiled))
    texts: dict[str, Any] = {}
    for key, text in catalogue._catalog.items():
        if isinstance(key, tuple):
            texts.setdefault(key[0], []).append(text)
        elif key:
            texts[key] = text
    # The rule for plurals is a formula, which the page's policy lets no script run.
    return orjson.dumps({"texts": texts, "forms": [catalogue.plural(n) for n in range(200)]})
