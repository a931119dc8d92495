"""Finds the texts to translate in the source."""

import io
import warnings
from functools import cache
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract, extract_python
from babel.messages.jslexer import Token, tokenize, unquote_string
from django.utils.translation.template import templatize

ROOT = Path(__file__).parents[2]
PACKAGES = ("config", "accounts", "games")
TAG = "Translators:"
# Which arguments are texts, in Babel's notation.
KEYWORDS = {
    **dict.fromkeys(("_", "gettext", "gettext_lazy", "gettext_noop")),
    **dict.fromkeys(("ngettext", "ngettext_lazy"), (1, 2)),
    **dict.fromkeys(("pgettext", "pgettext_lazy"), ((1, "c"), 2)),
    **dict.fromkeys(("npgettext", "npgettext_lazy"), ((1, "c"), 2, 3)),
}
ENDINGS = {"django": (".py", ".html"), "client": (".js",)}


def sources(domain):
    files = (file for package in PACKAGES for file in (ROOT / package).rglob("*.*"))
    return sorted(file for file in files if file.suffix in ENDINGS[domain])


@cache
def texts(domain):
    """The domain's texts, in the order of their files."""
    found = Catalog()
    for file in sources(domain):
        place = [(file.relative_to(ROOT).as_posix(), None)]
        for _line, text, comments, context in texts_in(file.read_text(), file.suffix):
            found.add(text, None, place, auto_comments=comments, context=context)
    return found


def texts_in(source, ending):
    """The line, text, comments and context of each call."""
    if "gettext" not in source and "i18n" not in source:
        return []
    method = {".py": extract_python, ".html": _from_template, ".js": _from_javascript}[ending]
    file = io.BytesIO(source.encode())
    with warnings.catch_warnings():
        # Babel means to hide its lexer. The lock has a release that still offers it.
        warnings.filterwarnings("ignore", "`babel.messages.jslexer", DeprecationWarning)
        return list(extract(method, file, KEYWORDS, [TAG], strip_comment_tags=True))


def _from_template(file, *arguments, **options):
    lines = templatize(file.read().decode()).splitlines()
    python = "\n".join(line.strip() for line in lines)
    return extract_python(io.BytesIO(python.encode()), *arguments, **options)


def _from_javascript(file, *_arguments, **_options):
    """Babel's own extractor misses a call among the arguments of another."""
    tokens = [*_tokens(file.read().decode()), Token("end", "", 0)]
    comment, comment_ends = [], 0
    for index, (kind, value, line) in enumerate(tokens):
        if kind == "linecomment":
            words = value.removeprefix("//").strip()
            if words.startswith(TAG):
                comment, comment_ends = [words], line
            elif comment and line == comment_ends + 1:
                comment, comment_ends = [*comment, words], line
        elif value in KEYWORDS and (literals := _literals(tokens, index + 1)):
            yield line, value, literals, comment if line <= comment_ends + 2 else []
            comment = []


def _tokens(source, line=1):
    """With those inside template literals."""
    for token in tokenize(source, jsx=False, dotted=False, lineno=line):
        if token.type != "template_string":
            yield token
            continue
        for piece in token.value[1:-1].split("${"):
            yield from _tokens(piece, token.lineno)


def _literals(tokens, at):
    """A call's leading arguments that are strings, or sums of strings."""
    found = []
    while tokens[at].value in ((",", "+") if found else ("(",)) and tokens[at + 1].type == "string":
        text = unquote_string(tokens[at + 1].value)
        found.append(found.pop() + text if tokens[at].value == "+" else text)
        at += 2
    return tuple(found)
