"""Reads, updates and compiles the PO files."""

from babel import Locale
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.utils.translation import to_locale

from config.languages import ENGLISH, LOCALE, NAMES

DOMAINS = ("django", "client")
TRANSLATED = [language for language in NAMES if language != ENGLISH]
HEADERS = ("Language", "Plural-Forms", "MIME-Version", "Content-Type", "Content-Transfer-Encoding")


class Catalogue(Catalog):
    """Without the dates, which would change at every run, or Babel's made-up translator."""

    @Catalog.mime_headers.getter
    def mime_headers(self):
        return [(name, value) for name, value in super().mime_headers if name in HEADERS]


def path_of(language, domain):
    return LOCALE / to_locale(language) / "LC_MESSAGES" / f"{domain}.po"


def read(path):
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def update(path, language, texts):
    """Makes a file list exactly these texts. It keeps its heading and the translations it has."""
    locale = Locale.parse(to_locale(language))
    heading = f"# Crazy Eights in {locale.english_name}. Model-translated: see docs/languages.md."
    old = read(path) if path.exists() else Catalog(locale, header_comment=heading)
    new = Catalogue(locale, header_comment=old.header_comment, fuzzy=False)
    new.mime_headers = [("Plural-Forms", old.plural_forms)]
    for text in filter(lambda text: text.id, texts):
        known = old.get(text.id, text.context)
        still_right = known and known.id == text.id and not known.fuzzy
        added = new.add(
            text.id,
            known.string if still_right else None,
            locations=text.locations,
            auto_comments=text.auto_comments,
            user_comments=known.user_comments if known else (),
            context=text.context,
        )
        added.flags.clear()  # Babel takes "50% of" for a format.
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, new, width=None, include_lineno=False)


def compile_changed():
    for source in LOCALE.rglob("*.po"):
        target = source.with_suffix(".mo")
        if not target.exists() or target.stat().st_mtime < source.stat().st_mtime:
            catalogue = read(source)
            with target.open("wb") as file:
                write_mo(file, catalogue)
