"""Joins the client's modules into bundles, since a file each would cost a round trip each.

A module becomes an async function that gets its imports from `loader.js` and returns its exports.
That keeps the meaning of the forms read here, and any other form is refused by name.
"""

import json
import posixpath
import re
from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

_IMPORT = re.compile(r'^import (?:(?:\{([^}]*)\}|\* as (\w+)) from )?"(\.[^"]+)";', re.MULTILINE)
_LATE_IMPORT = re.compile(r'(?<![\w$.])import\(\s*"([^"]+)"\s*\)')
_DECLARATION = re.compile(
    r"^export ((?:const|class|(?:async )?function\*?) ([\w$]+))", re.MULTILINE
)
_EXPORT_LIST = re.compile(r"^export \{([^}]*)\};", re.MULTILINE)
# Only those that start a line, which take no parser to find.
_COMMENT = re.compile(r"^ *(?://[^\n]*|/\*\*.*?\*/)", re.MULTILINE | re.DOTALL)
_OTHER_FORM = re.compile(r"^(?:import|export)\b.*|(?<![\w$.])import\(.*", re.MULTILINE)


class CannotJoin(Exception):
    pass


class Module(NamedTuple):
    code: str
    imports: dict[str, set[str]]  # The names that it takes from each module as it starts.
    exports: set[str]


def read_modules(sources: Mapping[str, str]) -> dict[str, Module]:
    """The modules by path. Raises CannotJoin if one would not run as it is written."""
    modules = {path: _read(path, source) for path, source in sources.items()}
    for path, module in modules.items():
        for other, names in module.imports.items():
            if other not in modules:
                raise CannotJoin(f"{path} imports {other}, which does not exist.")
            if missing := names - modules[other].exports:
                raise CannotJoin(f"{path} imports {min(missing)}, which {other} does not export.")
    try:
        TopologicalSorter({path: each.imports for path, each in modules.items()}).prepare()
    except CycleError as error:
        raise CannotJoin(f"These import each other: {', '.join(error.args[1])}.") from None
    return modules


def needed_by(path: str, modules: Mapping[str, Module]) -> set[str]:
    """A module and all that must run before it. What it gets with `import()` is not among them."""
    found, unread = {path}, [path]
    while unread:
        new = modules[unread.pop()].imports.keys() - found
        found |= new
        unread += new
    return found


def joined(paths: Iterable[str], modules: Mapping[str, Module]) -> str:
    """A JavaScript object with the function of each of these modules."""
    entries = [f"{json.dumps(path)}: {modules[path].code},\n" for path in sorted(paths)]
    return f"{{\n{''.join(entries)}}}"


def without_comments(source: str) -> str:
    return _COMMENT.sub("", source)


def _read(path: str, source: str) -> Module:
    imports: dict[str, set[str]] = {}
    exports: dict[str, str] = {}

    def resolved(address: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(path), address))

    def rewrite_import(found: re.Match[str]) -> str:
        pairs, other = _pairs(found[1] or ""), resolved(found[3])
        imports.setdefault(other, set()).update(theirs for theirs, _ in pairs)
        target = found[2] or _braced(pairs)
        return f"const {target} = await $import({json.dumps(other)});"

    def rewrite_declaration(found: re.Match[str]) -> str:
        exports[found[2]] = found[2]
        return found[1]

    def rewrite_list(found: re.Match[str]) -> str:
        exports.update({public: own for own, public in _pairs(found[1])})
        return ""

    code = _IMPORT.sub(rewrite_import, without_comments(source))
    code = _LATE_IMPORT.sub(lambda found: f"$import({json.dumps(resolved(found[1]))})", code)
    code = _EXPORT_LIST.sub(rewrite_list, _DECLARATION.sub(rewrite_declaration, code))
    if other_form := _OTHER_FORM.search(code):
        raise CannotJoin(
            f"{path} has `{other_form[0].strip()}`. Import by name from a relative path that is "
            "written out, and export constants, functions and classes by name."
        )
    code = code.replace("import.meta.url", f"new URL({json.dumps(path)}, $folder).href")
    function = f"async ($import, $folder) => {{\n{code}\nreturn {_braced(exports.items())};\n}}"
    return Module(function, imports, set(exports))


def _pairs(names: str) -> list[tuple[str, str]]:
    """Reads `a, b as c` as (a, a) and (b, c)."""
    return [(words[0], words[-1]) for name in names.split(",") if (words := name.split())]


def _braced(pairs: Iterable[tuple[str, str]]) -> str:
    names = [key if key == value else f"{key}: {value}" for key, value in pairs]
    return f"{{ {', '.join(names)} }}"
