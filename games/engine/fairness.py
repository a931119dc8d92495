"""A deal that anyone can check once the server has shown its secret."""

import hashlib
import hmac
from collections.abc import Sequence
from dataclasses import dataclass, field

from games.engine.cards import DECK, Cards


def commitment(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


@dataclass(frozen=True, slots=True)
class FairShuffle:
    """Gives each round's deck: preset, or fixed by the server's secret and the seats' entropy."""

    secret: bytes = field(repr=False)  # Or a traceback in a log could give away a live game.
    entropy: Sequence[str]
    preset: Sequence[Cards] = field(default=(), repr=False)

    def __call__(self, round_number: int) -> Cards:
        if round_number <= len(self.preset):
            return self.preset[round_number - 1]
        prefix = f"{','.join(self.entropy)}|{round_number}|"
        return tuple(
            sorted(
                DECK, key=lambda card: hmac.digest(self.secret, (prefix + card).encode(), "sha256")
            )
        )
