"""A language that is 40% longer than English, runs right to left, and has no Latin letter.

It borrows Hebrew's code and letters, so Django knows its direction and a browser its dates.
"""

import re
from itertools import cycle, islice
from string import ascii_lowercase

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo

from tests.languages import catalogues, extraction
from tests.support.tuning import speaking

CODE = "he"
LONGER = 1.4
# Hebrew's letters are narrow, so the narrowest are left out.
_LETTERS = dict(zip(ascii_lowercase, cycle("אבדהחטכלמםסעפצקרשת")))
_PLACE_OR_WORD = re.compile(r"\{[^{}]*\}|%\(\w+\)[sd]|</?\w+>|([A-Za-z]+)")


def translate(english):
    """Word by word, so a part of a sentence gives a part of its translation."""
    return _PLACE_OR_WORD.sub(lambda found: _word(found[1]) if found[1] else found[0], english)


def _word(english):
    letters = cycle(_LETTERS[letter] for letter in english.lower())
    return "".join(islice(letters, round(len(english) * LONGER)))


def install(folder):
    """Writes its catalogues, and gives the environment of a server that has them."""
    messages = folder / CODE / "LC_MESSAGES"
    messages.mkdir(parents=True)
    for domain in catalogues.DOMAINS:
        with (messages / f"{domain}.mo").open("wb") as file:
            write_mo(file, _catalogue(extraction.texts(domain)))
    return speaking(CODE, translate("Made up"), folder)


def _catalogue(texts):
    catalogue = Catalog(fuzzy=False)
    for text in filter(lambda text: text.id, texts):
        words = tuple(map(translate, text.id)) if text.pluralizable else translate(text.id)
        catalogue.add(text.id, words, context=text.context)
    return catalogue
