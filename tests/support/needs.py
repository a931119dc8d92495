import os

import pytest


def missing(what):
    """Skips a test that needs something this machine lacks. CI allows no such skip."""
    if os.environ.get("EIGHTS_TEST_REQUIRE_ALL"):
        pytest.fail(f"{what} is missing, and EIGHTS_TEST_REQUIRE_ALL is set.")
    pytest.skip(f"{what} is missing.")
