"""A released migration is never edited."""

import hashlib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("listing", sorted(ROOT.glob("tests/fixtures/*/migrations.sha256")))
def test_each_is_as_it_was_released(listing):
    for digest, path in map(str.split, listing.read_text().splitlines()):
        assert hashlib.sha256((ROOT / path).read_bytes()).hexdigest() == digest, path
