"""Preset decks."""

from games.engine.cards import DECK
from tests.engine.positions import SAMPLE_DECK

# Four players. The starter is 10S, the stock begins 6D JD 2C 4C 5C 8C, and the hands are
#   0: 5D KH 7C 6H 3D JC 9H      1: 9S QC 5H 3C 4H KD 7D
#   2: 2S 8H 4S 6C JH 10D 3H     3: QS AC 8D 7H 9C KC 4D
SAMPLE = list(map(str, SAMPLE_DECK))


def stacked(hands, starter, stock=""):
    """A first round's deck. `hands` is by seat, as in `9S 2S | QC`; spare cards fill the gaps."""
    held = [hand.split() for hand in hands.split("|")]
    named = {starter, *stock.split(), *(card for hand in held for card in hand)}
    spare = [str(card) for card in DECK if card not in named]
    held = [hand + [spare.pop() for _ in range(7 - len(hand))] for hand in held]
    dealt = [card for cards in zip(*held[1:], held[0], strict=True) for card in cards]
    return [*dealt, starter, *stock.split(), *spare]


# Two players. With QUICK_MOVES seat 1 goes out, and scores what seat 0 is left with.
QUICK = stacked("3C 4C 5C 6C 7C 9C 8D | QS QH QD QC KC JC 10C", "3S")
QUICK_MOVES = [
    *[(1, card) for card in ("QS", "QH", "QD", "QC", "KC")],
    *[(0, "3C"), (1, "JC"), (0, "4C"), (1, "10C")],
]
QUICK_POINTS = 5 + 6 + 7 + 9 + 50


def win_quickly(players, game):
    for seat, card in QUICK_MOVES:
        made = players[seat].move(game, "play", card)
    return made
