"""A deal that anyone can check once the server has shown its secret."""

import hashlib
import hmac
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from games.engine.cards import DECK, Cards

# Gives a shuffled deck for a number: a round's own, or one from `reshuffle_number`. The engine has
# no other source of chance.
Shuffle = Callable[[int], Cards]
_PER_RESHUFFLE = 1000  # More than a game has rounds.


def reshuffle_number(round_number: int, reshuffle: int) -> int:
    """The number of the deck whose order the cards take in a round's nth reshuffle, from 1."""
    return reshuffle * _PER_RESHUFFLE + round_number


def commitment(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


@dataclass(frozen=True, slots=True)
class FairShuffle:
    """A Shuffle that the server's secret and the seats' entropy fix, apart from preset deals."""

    secret: bytes = field(repr=False)  # Or a traceback in a log could give away a live game.
    entropy: Sequence[str]
    preset: Sequence[Cards] = field(default=(), repr=False)

    def __call__(self, number: int) -> Cards:
        if number <= len(self.preset):
            return self.preset[number - 1]
        reshuffle, round_number = divmod(number, _PER_RESHUFFLE)
        prefix = f"{','.join(self.entropy)}|{round_number}|"
        if reshuffle:
            prefix += f"{reshuffle}|"
        return tuple(
            sorted(
                DECK, key=lambda card: hmac.digest(self.secret, (prefix + card).encode(), "sha256")
            )
        )
