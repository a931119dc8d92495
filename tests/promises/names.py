"""The Python names, settings and commands that this checkout offers.

At a release: python -m tests.promises.names > tests/fixtures/VERSION/names.json
"""

import ast
import inspect
import json
import os
from importlib import import_module
from pathlib import Path

import django
from django.core.management import get_commands, load_command_class

PACKAGES = ("config", "accounts", "games")
POSITIONAL = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)


def parameters(thing):
    """Like `["a", "b=", "*", "c="]`, or None for what is not a function or a named tuple."""
    named_tuple = inspect.isclass(thing) and hasattr(thing, "_fields")
    if not (named_tuple or inspect.isfunction(thing) or inspect.ismethod(thing)):
        return None
    positional, keywords = [], []
    for each in inspect.signature(thing).parameters.values():
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            continue
        written = each.name + "=" * (each.default is not each.empty)
        (positional if each.kind in POSITIONAL else keywords).append(written)
    return [*positional, "*", *keywords] if keywords else positional


def find(module, dotted):
    """Raises AttributeError or ImportError if the name has gone."""
    thing = import_module(module)
    for name in dotted.split("."):
        # Serializers and forms move their fields out of the class's attributes.
        fields = getattr(thing, "_declared_fields", None) or getattr(thing, "declared_fields", {})
        thing = fields[name] if name in fields else getattr(thing, name)
    return thing


def defined(body, prefix=""):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names = [node.name]
        elif isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names = [n.id for each in targets for n in ast.walk(each) if isinstance(n, ast.Name)]
        else:
            continue
        for name in names:
            if name == "__all__":
                yield from ast.literal_eval(node.value)
            elif (
                not name.startswith("_") and name not in ("Meta", "logger", "pk") and len(name) > 1
            ):
                yield prefix + name
                if isinstance(node, ast.ClassDef):
                    yield from defined(node.body, f"{prefix}{name}.")


def python_names():
    found = {}
    for package in PACKAGES:
        folder = Path(import_module(package).__file__).parent
        for path in sorted(folder.rglob("*.py")):
            parts = path.relative_to(folder.parent).with_suffix("").parts
            if "migrations" not in parts and parts[-1] != "__main__":
                module = ".".join(parts).removesuffix(".__init__")
                names = defined(ast.parse(path.read_text()).body)
                found[module] = {name: parameters(find(module, name)) for name in names}
    return found


def command_flags():
    return {
        name: sorted(load_command_class(app, name).create_parser("", name)._option_string_actions)
        for name, app in get_commands().items()
        if app in PACKAGES
    }


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    modules = [f"{json.dumps(name)}: {json.dumps(each)}" for name, each in python_names().items()]
    print(f'{{"commands": {json.dumps(command_flags())},\n"python": {{')
    print(",\n".join(modules), "}}", sep="\n")
