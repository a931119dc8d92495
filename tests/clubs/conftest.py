import pytest

from tests.clubs.steps import found
from tests.tournaments.conftest import mod  # noqa: F401


@pytest.fixture
def club(ana, ben, cat):
    """Ana owns it, and Ben and Cat are members."""
    return found(ana, [ben, cat])
