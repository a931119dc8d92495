"""No refusal is given words that bypass the catalogues."""

import ast
import re

import pytest

from tests.languages.extraction import KEYWORDS, ROOT, sources

# Whatever is given a text that a player may be shown.
REFUSERS = {
    *("Problem", "invalid", "invalid_fields", "ValidationError", "IllegalMove", "BadAddress"),
    *("accepted", "refuse_guest", "require_under_quota", "_refusal", "_one"),
}
ENGLISH_ONLY = re.compile(r"/admin[/.]|/terminal/|/management/")
WORDS = re.compile(r"[A-Za-z]{2} [A-Za-z]|[A-Z][a-z]+[.?]$")


def name_of(call):
    return getattr(call.func, "id", None) or getattr(call.func, "attr", None)


def calls_in(node):
    return [each for each in ast.walk(node) if isinstance(each, ast.Call)]


def definitions(statements):
    """The expressions from which each variable gets its value, and each function its results."""
    found = {}
    for node in statements:
        if isinstance(node, ast.FunctionDef):
            results = [each for each in ast.walk(node) if isinstance(each, ast.Return | ast.Yield)]
            found.setdefault(node.name, []).extend((each, node) for each in results)
        elif isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign | ast.NamedExpr):
            for target in getattr(node, "targets", None) or [node.target]:
                for name in ast.walk(target):
                    if isinstance(name, ast.Name) and node.value:
                        found.setdefault(name.id, []).append((node.value, None))
    return found


def bare_words(node, scope, module, seen):
    """The English that an expression can come to, by way of what the same file defines."""
    if node in seen or (isinstance(node, ast.Call) and name_of(node) in KEYWORDS):
        return
    seen.add(node)
    if isinstance(node, ast.Constant) and WORDS.search(str(node.value)):
        yield node.value
    elif isinstance(node, ast.Name):
        for value, function in (module | definitions(ast.walk(scope))).get(node.id, ()):
            yield from bare_words(value, function or scope, module, seen)
    for child in ast.iter_child_nodes(node):
        yield from bare_words(child, scope, module, seen)


def messages_in(scope):
    for call in calls_in(scope):
        if name_of(call) in REFUSERS or ast.unparse(call.func) == "super().__init__":
            yield from call.args[-1:]
        yield from (word.value for word in call.keywords if word.arg == "error_messages")


def untranslatable(source):
    tree = ast.parse(source)
    module = definitions(tree.body)
    scopes = [
        member
        for node in tree.body
        for member in (node.body if isinstance(node, ast.ClassDef) else [node])
    ]
    return [
        words
        for scope in scopes
        for message in messages_in(scope)
        for words in bare_words(message, scope, module, set())
    ]


def test_every_refusal_can_be_translated():
    found = [
        f"{path}: {words}"
        for file in sources("django")
        if file.suffix == ".py" and not ENGLISH_ONLY.search(path := f"/{file.relative_to(ROOT)}")
        if re.search(
            "Problem|invalid|ValidationError|IllegalMove|gettext|refus", text := file.read_text()
        )
        for words in untranslatable(text)
    ]
    assert found == []


@pytest.mark.parametrize(
    "source",
    [
        'raise Problem("muted", "You are muted.")',
        'raise invalid("name", f"Nobody is called {name}")',
        'def f():\n detail = "You are muted."\n raise Problem("muted", detail)',
        'WHY = {1: "You are muted."}\ndef f(): raise Problem("muted", WHY[1])',
        'def why(): return "You are muted."\ndef f(): raise Problem("muted", why())',
        'raise s.ValidationError({"body": [_("No.") + " Try again."]})',
        'raise Problem("muted", _("You are {what}.").format(what="not welcome"))',
        'class A:\n text = CharField(error_messages={"blank": "Write something."})',
    ],
)
def test_bare_english_is_found(source):
    assert len(untranslatable(source)) == 1
