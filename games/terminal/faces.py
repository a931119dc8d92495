"""Cards, drawn. A terminal that lacks the symbols gets letters."""

import sys
from collections.abc import Collection, Iterable, Sequence

from rich.text import Text

from games.engine.cards import CARDS, RANKS, SUITS, SYMBOLS, Suit

WIDTH = 6  # Of a drawn card and the gap after it.


def glyph(symbol: str, otherwise: str) -> str:
    return symbol if (sys.stdout.encoding or "").lower().startswith("utf") else otherwise


def suit(name: str) -> Text:
    return Text(glyph(f"{SYMBOLS[Suit(name)]} ", "") + name, _ink(Suit(name)))


def card(name: str) -> Text:
    face = CARDS[name]
    return Text(face.rank + glyph(SYMBOLS[face.suit], face.suit.letter), _ink(face.suit))


def in_order(names: Iterable[str]) -> list[str]:
    return sorted(names, key=lambda n: (SUITS.index(CARDS[n].suit), RANKS.index(CARDS[n].rank)))


def spread(names: Iterable[str]) -> Text:
    return Text(" ").join(map(card, names))


def drawn(names: Sequence[str], playable: Collection[str] = ()) -> Text:
    """Cards side by side, three lines high. A playable one has a heavier edge and a colour."""
    faces = [_framed(name, name in playable) for name in names]
    return Text("\n").join(Text(" ").join(line) for line in zip(*faces, strict=True))


def _framed(name: str, playable: bool) -> tuple[Text, Text, Text]:
    edges = glyph("┏━━━┓┃┗━━━┛", "#===###===#") if playable else glyph("╭───╮│╰───╯", ".---.|'---'")
    style = "bold green" if playable else "dim"
    face, side = card(name), (edges[5], style)
    face.align("right", 3)
    return Text(edges[:5], style), Text.assemble(side, face, side), Text(edges[6:], style)


def _ink(of: Suit) -> str:
    # Black suits keep the terminal's own colour, which shows on any background.
    return "bold bright_red" if of in (Suit.HEARTS, Suit.DIAMONDS) else "bold"
