"""Variables that spare a real server's processes a wait, or work that the test is not about."""

import json
import os
from pathlib import Path

_FOLDER = str(Path(__file__).with_name("shortcuts"))
_PATH = {"PYTHONPATH": os.pathsep.join(filter(None, [_FOLDER, os.getenv("PYTHONPATH")]))}

# The one password of hundreds of accounts is hashed once. Checking it takes as long as ever.
ONE_SALT = _PATH | {"EIGHTS_TEST_ONE_SALT": "1"}
# A review plays out a few deals for each verdict, which is enough where its accuracy is not tested.
FEW_DEALS = _PATH | {"EIGHTS_TEST_FEW_DEALS": "1"}


def tuned(constants):
    """Gives processes these constants, each named with its module."""
    return _PATH | {"EIGHTS_TEST_CONSTANTS": json.dumps(constants)}


def speaking(code, name, locale):
    """Gives processes one more language, and this folder of catalogues in place of ours."""
    return _PATH | {"EIGHTS_TEST_LANGUAGE": json.dumps([code, name, str(locale)])}


def migrated(env):
    """`env`, in which `eights serve` does not load Django once more to find nothing to migrate.

    A sitecustomize.py of the test's own comes first, and then nothing is skipped.
    """
    path = os.pathsep.join(filter(None, [env.get("PYTHONPATH"), _FOLDER]))
    return env | {"PYTHONPATH": path, "EIGHTS_TEST_MIGRATED": "1"}
