"""`make messages` finds every text."""

import ast
import re

import pytest

from tests.languages.extraction import KEYWORDS, ROOT, sources, texts_in

NAMES = "|".join(KEYWORDS)
# Calls are counted here without the extractor's lexer, which could lose its way.
JS_CALL = re.compile(rf"(?<![\w$])(?<!function )(?:{NAMES})\(\s*([\"'`])")
JS_COMMENT = re.compile(r"^[\s?:]*(//|/?\*).*", re.MULTILINE)


def found(source, ending=".js"):
    return [text for _, text, _, _ in texts_in(f"// gettext.js\n{source}", ending)]


@pytest.mark.parametrize(
    "source",
    [
        '_("a", { x: _("b") })',
        '`it\'s ${_("a")}, isn\'t it, ${_("b")}`',
        '`${x ? `${_("a")}!` : _("b")}`',
        '[...(x?.y ?? [_("a")]), /["\']/.test(z) && _("b")]',
        'class A { #x = _("a"); static y = () => _(\n"b",\n) }',
    ],
)
def test_calls_are_found_in_modern_javascript(source):
    assert found(source) == ["a", "b"]


def test_a_call_has_its_context_plural_and_comment():
    source = '// Translators: a verb,\n// not a noun.\nnpgettext("c", "a " + "b", "d", n); _("e")'
    assert [each[1:] for each in texts_in(source, ".js")] == [
        (("a b", "d"), ["a verb,", "not a noun."], "c"),
        ("e", [], None),
    ]


def test_texts_are_found_in_templates():
    page = '{% load i18n %}\n  <p title="it\'s">{% translate "a" %}\n {% blocktranslate %}b {{ c }}'
    assert found(page + "{% endblocktranslate %}", ".html") == ["a", "b %(c)s"]


def test_no_call_in_the_web_client_is_missed():
    total = 0
    for file in sources("client"):
        source = file.read_text()
        if file.name == "gettext.js":  # It defines them in terms of each other.
            continue
        quotes = JS_CALL.findall(JS_COMMENT.sub("", source))
        assert "`" not in quotes, f"{file} gives gettext a template literal."
        assert len(texts_in(source, ".js")) == len(quotes), file
        total += len(quotes)
    assert total > 500


def python_calls():
    for file in sources("django"):
        if file.suffix == ".py" and "gettext" in (source := file.read_text()):
            nodes = list(ast.walk(ast.parse(source)))
            yield file.relative_to(ROOT), source, [node for node in nodes if is_gettext(node)]


def is_gettext(node):
    return isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in KEYWORDS


def test_no_call_in_python_is_missed():
    total = 0
    for file, source, calls in python_calls():
        firsts = [call.args[0] for call in calls]
        assert not any(isinstance(first, ast.JoinedStr | ast.BinOp) for first in firsts), file
        literals = sum(isinstance(first, ast.Constant) for first in firsts)
        assert len(texts_in(source, ".py")) == literals, file
        total += literals
    assert total > 300
