"""Moves as people write them: `9s`, `8d spades`, `8 of d`, `play 10♥`, `draw`."""

import re

from games.engine.cards import Suit, parse_card, parse_suit
from games.terminal.trouble import Trouble

_RANKS = {
    **{"ace": "a", "jack": "j", "queen": "q", "king": "k", "two": "2", "three": "3", "four": "4"},
    **{"five": "5", "six": "6", "seven": "7", "eight": "8", "nine": "9", "ten": "10"},
}
_FILLERS = {"the", "of", "and", "as", "to", "name", "naming", "call", "suit"}
_WHOLE = {"draw": "draw", "d": "draw", "draw card": "draw", "draw a card": "draw"}
_WHOLE |= {"pass": "pass", "p": "pass"}


def read_move(typed: str) -> dict[str, str] | None:
    """The body of a move. None if the text is not meant as one."""
    words = re.findall(r"[^\s,.:;!>=/-]+", typed.lower())
    if action := _WHOLE.get(" ".join(words)):
        return {"action": action}
    announced = words[:1] in (["play"], ["p"])
    words = words[announced:]
    # The first word may be "as", the Ace of spades.
    words = words[words[:1] == ["the"] :]
    words[1:] = [word for word in words[1:] if word not in _FILLERS]
    for length in (1, 2):
        try:
            card = parse_card("".join(_RANKS.get(word, word) for word in words[:length]))
        except ValueError:
            continue
        named = {"suit": read_suit(" ".join(words[length:])).value} if words[length:] else {}
        return {"action": "play", "card": str(card), **named}
    if announced or (words and (words[0] in _RANKS or words[0][0].isdigit())):
        raise Trouble("That is not a card. Write its rank and its suit, such as 9s, 10h or qd.")
    return None


def read_suit(typed: str) -> Suit:
    try:
        return parse_suit(typed)
    except ValueError as error:
        raise Trouble(str(error)) from None
