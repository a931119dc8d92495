"""A program written against a release's Python names and commands keeps working."""

import json
from importlib import import_module
from pathlib import Path

import pytest

from tests.promises.names import command_flags, find, parameters

RELEASES = sorted((Path(__file__).parents[1] / "fixtures").glob("*/names.json"))


def takes_every_call(old, new):
    """Whether whatever fitted the `old` parameters fits the `new`."""
    if new is None:
        return False
    (old_first, old_rest), (new_first, new_rest) = split(old), split(new)
    optional = {name.rstrip("=") for name in new_first + new_rest if name.endswith("=")}
    required_before = {name for name in old_first + old_rest if not name.endswith("=")}
    return (
        bare(new_first)[: len(old_first)] == bare(old_first)
        and set(bare(old_rest)) <= set(bare(new_first + new_rest))
        and set(bare(new_first + new_rest)) <= optional | required_before
    )


def split(written):
    star = written.index("*") if "*" in written else len(written)
    return written[:star], written[star + 1 :]


def bare(names):
    return [name.rstrip("=") for name in names]


@pytest.mark.parametrize(
    ("old", "new", "fits"),
    [
        ("a b=", "a b= c= * d=", True),
        ("a * b", "a= b=", True),
        ("a b", "b a", False),
        ("a", "a b", False),
        ("a b=", "a b", False),
        ("a b=", "a * b=", False),
        ("a * b=", "a", False),
    ],
)
def test_the_comparison_of_parameters(old, new, fits):
    assert takes_every_call(old.split(), new.split()) is fits


@pytest.fixture(params=RELEASES, ids=lambda path: path.parent.name)
def released(request):
    return json.loads(request.param.read_text())


def test_every_name_still_imports_and_takes_the_same_calls(released):
    broken = []
    for module, names in released["python"].items():
        import_module(module)
        for name, old in names.items():
            try:
                new = parameters(find(module, name))
            except AttributeError:
                broken.append(f"{module}:{name} has gone")
                continue
            if old is not None and not takes_every_call(old, new):
                broken.append(f"{module}:{name} took {old} and takes {new}")
    assert not broken, "\n".join(broken)


def test_every_command_keeps_its_flags(released):
    today = command_flags()
    for name, flags in released["commands"].items():
        assert set(flags) <= set(today[name]), name
