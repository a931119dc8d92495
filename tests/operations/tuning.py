"""Changes a constant in a real server's processes, so that a test need not wait it out."""

import os

_AT_START = """
import django
from importlib import import_module

def setup(plain=django.setup):
    plain()
    for name, value in {constants!r}.items():
        module, _, constant = name.rpartition(".")
        assert hasattr(import_module(module), constant), name
        setattr(import_module(module), constant, value)

django.setup = setup
"""


def tuned(folder, constants):
    """The variables that give processes these constants, each named with its module."""
    (folder / "sitecustomize.py").write_text(_AT_START.format(constants=constants))
    return python_path(folder)


def python_path(folder):
    """The variable that has processes run this folder's sitecustomize.py."""
    return {"PYTHONPATH": os.pathsep.join(filter(None, [str(folder), os.getenv("PYTHONPATH")]))}
