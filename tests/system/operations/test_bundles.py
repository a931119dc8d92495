"""How the client's modules are joined."""

import re

import pytest
from babel.messages.jslexer import tokenize

from games.web import assets, bundles

# Compressed. At 1.6 Mbit/s each 20 KB is a tenth of a second.
FIRST_BUNDLE_BYTES = 45_000


def held_by(name):
    text = assets.current().asset(name).plain.decode()
    return set(re.findall(r'^"(.+\.js)": async', text, re.MULTILINE))


def test_the_first_bundle_stays_small():
    size = len(assets.current().asset("main.bundle.js").gzipped)
    assert size < FIRST_BUNDLE_BYTES, "Load pages with `lazy`, and seldom used parts with import()."


@pytest.mark.filterwarnings("ignore:.*jslexer:DeprecationWarning")
def test_only_comments_are_left_out():
    """A line of a template literal could look like one."""

    def code(source):
        return [each.value for each in tokenize(source, jsx=False) if "comment" not in each.type]

    for path in assets.FOLDER.rglob("*.js"):
        source = path.read_text()
        assert code(bundles.without_comments(source)) == code(source), path


def test_no_module_is_missing_or_sent_twice():
    first, rest, page = map(held_by, ["main.bundle.js", "rest.bundle.js", "pages/game.bundle.js"])
    on_disk = {path.relative_to(assets.FOLDER).as_posix() for path in assets.FOLDER.rglob("*.js")}
    assert first | rest == on_disk - {"loader.js", "notify/service-worker.js"}
    assert not first & rest
    assert {"pages/game.js", "table/waiting-room.js"} <= page < rest


@pytest.mark.parametrize("name", ["nothing.bundle.js", "loader.bundle.js", "main.bundle.css"])
def test_there_is_no_bundle_of_what_is_no_module(client, name):
    assert client.get(assets.current().url + name).status_code == 404


def test_imports_and_exports_are_rewritten():
    modules = bundles.read_modules(
        {
            "a/one.js": 'import {\n  x,\n  z as w,\n} from "../two.js";\nimport("./late.js");',
            "two.js": "export async function x() {}\nconst y = 1;\nexport { y as z };",
            "a/late.js": "",
        }
    )
    assert 'const { x, z: w } = await $import("two.js");' in modules["a/one.js"].code
    assert '$import("a/late.js")' in modules["a/one.js"].code
    assert "return { x, z: y };" in modules["two.js"].code
    assert bundles.needed_by("a/one.js", modules) == {"a/one.js", "two.js"}


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("export let x = 1;", "a.js has `export let x = 1;`"),
        ("export default 1;", "a.js has `export default"),
        ('export { b } from "./b.js";', "a.js has `export { b } from"),
        ('import b from "./b.js";', "a.js has `import b from"),
        ("await import(name);", "a.js has `import(name)"),
        ('import { c } from "./b.js";', "a.js imports c, which b.js does not export."),
        ('import "./c.js";', "a.js imports c.js, which does not exist."),
        ('import "./a.js";', "These import each other: a.js, a.js."),
    ],
)
def test_a_module_that_would_change_its_meaning_is_refused(source, cause):
    with pytest.raises(bundles.CannotJoin, match=re.escape(cause)):
        bundles.read_modules({"a.js": source, "b.js": "export const b = 1;"})
