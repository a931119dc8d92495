import random
from types import SimpleNamespace

import pytest

from games.services import hosting


@pytest.fixture(autouse=True)
def same_deals(monkeypatch):
    """Every run of a test deals the same cards."""
    rng = random.Random(8)
    seeded = SimpleNamespace(token_hex=lambda size: rng.randbytes(size).hex(), choice=rng.choice)
    monkeypatch.setattr(hosting, "secrets", seeded)
