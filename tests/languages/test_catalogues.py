"""Every text is in every catalogue, and the check of that can fail."""

import io

import pytest
from babel.messages.catalog import Catalog
from babel.messages.pofile import PoFileError, read_po

from config.languages import LOCALE
from tests.languages import catalogues, checks

CARDS = ("{count} card", "{count} cards")
GREETING = "{name} sat down. See <link>the rules</link>."
FORMS = {
    "es": "nplurals=2; plural=(n != 1);",
    "fr": "nplurals=2; plural=(n > 1);",
    "ru": "nplurals=3; plural=n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && n/10%10!=1 ? 1 : 2;",
}


def source(*texts):
    made = Catalog()
    for text in texts:
        made.add(text)
    return made


def faults(entry, *texts, language="ru"):
    heading = f'msgid ""\nmsgstr "Language: {language}\\nPlural-Forms: {FORMS[language]}\\n"\n\n'
    catalogue = read_po(io.StringIO(heading + entry), abort_invalid=True)
    return "\n".join(checks.faults(catalogue, source(*texts)))


def greeting(translation):
    return f'msgid "{GREETING}"\nmsgstr "{translation}"\n'


def cards(*forms):
    lines = [f'msgstr[{index}] "{form}"' for index, form in enumerate(forms)]
    return "\n".join([f'msgid "{CARDS[0]}"', f'msgid_plural "{CARDS[1]}"', *lines])


@pytest.mark.parametrize("domain", catalogues.DOMAINS)
@pytest.mark.parametrize("language", catalogues.TRANSLATED)
def test_each_catalogue_is_complete_and_sound(language, domain):
    found = checks.faults_in(language, domain)
    assert not found, "\n".join([f"{len(found)} faults. The first:", *found[:20]])


def test_every_catalogue_belongs_to_a_language_that_is_offered():
    expected = {
        catalogues.path_of(language, domain)
        for language in catalogues.TRANSLATED
        for domain in catalogues.DOMAINS
    }
    assert set(LOCALE.rglob("*.po")) == expected


def test_a_sound_translation_may_move_its_parts():
    assert not faults(greeting("<link>Правила</link>: за столом {name}."), GREETING)
    assert not faults(cards("{count} карта", "{count} карты", "{count} карт"), CARDS)


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        ("", "missing"),
        (greeting(""), "not translated"),
        ("#, fuzzy\n" + greeting(GREETING), "fuzzy"),
        (greeting(GREETING) + '\nmsgid "Gone"\nmsgstr "Нет"', "no longer used"),
        (greeting(GREETING) + '\n#~ msgid "Gone"\n#~ msgstr "Нет"', "obsolete"),
        ('msgctxt "other"\n' + greeting(GREETING), "missing"),
        (greeting("<link>Правила</link>"), "lacks {name}"),
        (greeting("{name} {имя} <link>Правила</link>"), "unknown {имя}"),
        (greeting("{name} { <link>Правила</link>"), "unknown {"),
        (greeting("{name} Правила"), "other tags"),
        (greeting("{name} <b>Правила</b>"), "other tags"),
        (greeting("{name} </link>Правила<link>"), "out of order"),
    ],
)
def test_each_kind_of_fault_is_found(entry, fault):
    assert fault in faults(entry, GREETING)


def test_russian_needs_three_plural_forms():
    assert "needs 3 plural forms" in faults(cards("{count} карта", "{count} карты"), CARDS)
    with pytest.raises(PoFileError):
        faults(cards(*["{count} карт"] * 4), CARDS)


def test_a_form_may_leave_out_the_count_only_if_it_stands_for_one_number():
    assert not faults(cards("una carta", "{count} cartas"), CARDS, language="es")
    assert "lacks {count}" in faults(cards("una carta", "cartas"), CARDS, language="es")
    assert "lacks {count}" in faults(cards("une carte", "{count} cartes"), CARDS, language="fr")
    assert "lacks {count}" in faults(cards("одна карта", "{count} карты", "{count} карт"), CARDS)


def test_updating_keeps_what_is_translated_and_drops_what_is_gone(tmp_path):
    path = tmp_path / "django.po"
    catalogues.update(path, "ru", source("Draw", "Gone"))
    path.write_text(path.read_text().replace('"Draw"\nmsgstr ""', '"Draw"\nmsgstr "Взять"'))
    catalogues.update(path, "ru", source("Draw", "Drawn", CARDS))
    found = {entry.id: entry.string for entry in catalogues.read(path) if entry.id}
    assert found == {"Draw": "Взять", "Drawn": "", CARDS: ("", "", "")}
    written = path.read_text()
    assert "Model-translated" in written
    assert "Gone" not in written
    catalogues.update(path, "ru", source("Draw", "Drawn", CARDS))
    assert path.read_text() == written
