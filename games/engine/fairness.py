"""A deal that anyone can check once the server has shown its secret."""

import hashlib
import hmac
from collections.abc import Sequence
from typing import NamedTuple

from games.engine.cards import DECK, Cards


def commitment(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


class FairShuffle(NamedTuple):
    """The deck of each round: preset, or fixed by the server's secret and the seats' entropy."""

    secret: bytes
    entropy: Sequence[str]
    preset: Sequence[Cards] = ()

    def __call__(self, round_number: int) -> Cards:
        if round_number <= len(self.preset):
            return self.preset[round_number - 1]
        prefix = f"{','.join(self.entropy)}|{round_number}|"
        return tuple(
            sorted(
                DECK, key=lambda card: hmac.digest(self.secret, (prefix + card).encode(), "sha256")
            )
        )
