"""What can be wrong with a catalogue."""

import re
from collections import Counter
from gettext import c2py

from tests.languages import catalogues, extraction

PLACEHOLDER = re.compile(r"\{[^{}]*\}|%\(\w+\)[sd]|[{}]")
TAG = re.compile(r"</?\w+>")
COUNT = "{count}"


def faults_in(language, domain):
    return faults(catalogues.read(catalogues.path_of(language, domain)), extraction.texts(domain))


def faults(catalogue, texts):
    """A line for each way in which a catalogue fails to translate exactly these texts."""
    wanted = {(text.context, text.id) for text in texts if text.id}
    entries = {(entry.context, entry.id): entry for entry in catalogue if entry.id}
    found = [f"missing, so run `make messages`: {key[1]!r}" for key in wanted - entries.keys()]
    found += [f"no longer used: {key[1]!r}" for key in entries.keys() - wanted]
    found += [f"obsolete: {entry.id!r}" for entry in catalogue.obsolete.values()]
    for entry in entries.values():
        found += [f"{fault}: {entry.id!r}" for fault in _faults_of(entry, catalogue)]
    return sorted(found)


def _faults_of(entry, catalogue):
    forms = entry.string if entry.pluralizable else [entry.string]
    if entry.fuzzy:
        yield "fuzzy"
    if not any(forms):
        yield "not translated"
    elif entry.pluralizable and (len(forms) != catalogue.num_plurals or not all(forms)):
        yield f"needs {catalogue.num_plurals} plural forms"
    else:
        english = entry.id[1] if entry.pluralizable else entry.id
        for index, form in enumerate(forms):
            spare = entry.pluralizable and _stands_for_one_number(catalogue, index)
            yield from _differences(english, form, {COUNT} if spare else set())


def _differences(english, translation, spare):
    wanted, given = (set(PLACEHOLDER.findall(text)) for text in (english, translation))
    if lacking := wanted - given - spare:
        yield f"{translation!r} lacks {' '.join(sorted(lacking))}"
    if unknown := given - wanted:
        yield f"{translation!r} has the unknown {' '.join(sorted(unknown))}"
    if Counter(TAG.findall(english)) != Counter(tags := TAG.findall(translation)):
        yield f"{translation!r} has other tags"
    elif _are_nested(TAG.findall(english)) and not _are_nested(tags):
        yield f"{translation!r} has its tags out of order"


def _are_nested(tags):
    unclosed = []
    for tag in tags:
        if not tag.startswith("</"):
            unclosed.append(tag)
        elif not unclosed or unclosed.pop() != tag.replace("/", ""):
            return False
    return not unclosed


def _stands_for_one_number(catalogue, index):
    """Russian's first form is for 21 as well as 1, and French's for 0."""
    form_of = c2py(catalogue.plural_expr)
    return sum(form_of(number) == index for number in range(200)) == 1
