import hashlib

import pytest

from games.engine.fairness import FairShuffle, commitment
from tests.engine.positions import SAMPLE_DECK

SECRET = bytes(range(32))
NAMES = [rank + suit for suit in "SHDC" for rank in [*"KQJ98765432A", "10"]]


def hmac_sha256(key, message):
    """Written out from RFC 2104."""
    inner, outer = (bytes(byte ^ pad for byte in key.ljust(64, b"\0")) for pad in (0x36, 0x5C))
    return hashlib.sha256(outer + hashlib.sha256(inner + message.encode()).digest()).hexdigest()


@pytest.mark.parametrize(
    ("entropy", "number", "prefix"),
    [(["", "x1", "", ""], 1, ",x1,,|1|"), (["a", "B-_"], 12, "a,B-_|12|"), (["", ""], 2, ",|2|")],
)
def test_a_deck_is_the_cards_in_the_order_of_their_hmacs(entropy, number, prefix):
    deck = sorted(NAMES, key=lambda name: hmac_sha256(SECRET, prefix + name))
    assert list(FairShuffle(SECRET, entropy)(number)) == deck


def test_the_commitment_is_the_hash_of_the_secrets_bytes():
    # The example of FIPS 180-2.
    assert commitment(b"abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_preset_decks_come_first_and_leave_later_rounds_alone():
    preset, plain = FairShuffle(SECRET, ["", ""], [SAMPLE_DECK]), FairShuffle(SECRET, ["", ""])
    assert preset(1) == SAMPLE_DECK != plain(1)
    assert preset(2) == plain(2)


def test_a_traceback_cannot_show_the_secret():
    assert "hush" not in repr(FairShuffle(b"hush", ["", ""]))
