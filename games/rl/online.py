"""The environment's observations and actions, for the arena and the API. It needs only NumPy."""

from collections.abc import Sequence

from games.bots.effects import stacks
from games.engine.cards import CARDS, TWO, Cards, Suit
from games.engine.log import MOVE_TYPES, EntryType, Fields
from games.engine.moves import move_body
from games.engine.round import CLOCKWISE, COUNTERCLOCKWISE
from games.engine.rules import Draw, Rules, read_rules
from games.engine.sight import SeatView
from games.rl.actions import MOVES
from games.rl.observations import Observation, encode


def observe(view: Fields, log: Sequence[Fields]) -> Observation:
    """What the environment would show the seat that has this game view and this round's log."""
    if not view["you"] or not view["round"]:
        raise ValueError("The view must be a seated player's, in a game that is being played.")
    if not log or log[0]["type"] != EntryType.DEAL or log[0]["round"] != view["round"]["number"]:
        raise ValueError("The log must begin with the deal of the view's round.")
    return encode(_seat_view(view, log), log, on_turn=bool(view["you"]["legal_moves"]))


def move(action: int) -> dict[str, str]:
    """An action as an item of `you.legal_moves`."""
    if not 0 <= action < len(MOVES):
        raise ValueError(f"An action is from 0 to {len(MOVES) - 1}, not {action}.")
    return {name: str(value) for name, value in move_body(MOVES[action]).items()}


def _seat_view(view: Fields, log: Sequence[Fields]) -> SeatView:
    rules, round_, seats = read_rules(view["rules"]), view["round"], view["seats"]
    return SeatView(
        rules=rules,
        seat=view["you"]["seat"],
        hand=tuple(CARDS[card] for card in view["you"]["hand"]),
        card_counts=tuple(seat["card_count"] for seat in seats),
        discards=_discards(log),
        suit=Suit(round_["suit"]),
        stock=round_["stock"],
        direction=CLOCKWISE if round_["direction"] == "clockwise" else COUNTERCLOCKWISE,
        passes=_passes(rules, log),
        scores=tuple(seat["score"] for seat in seats),
        owed=round_["owed"],
        drawn=round_["drawn"],
        reshuffles=round_["reshuffles"],
    )


def _discards(log: Sequence[Fields]) -> Cards:
    pile = [log[0]["starter"]]
    for entry in log:
        if entry["type"] == EntryType.PLAY:
            pile.append(entry["card"])
        if entry.get("reshuffled"):
            del pile[:-1]
    return tuple(CARDS[card] for card in pile)


def _passes(rules: Rules, log: Sequence[Fields]) -> int:
    """The passes in a row that count towards blocking the round.

    One that declines a card just drawn does not count, and nor does one that answers stacked Twos.
    """
    passes, owed, drew = 0, False, None
    for entry in log:
        if entry["type"] not in MOVE_TYPES:
            continue
        counts = entry["type"] == EntryType.PASS and not owed
        declines = rules.draw == Draw.ONCE_AND_PLAY and drew == entry["seat"]
        passes = passes + 1 if counts and not declines else 0
        two = entry["type"] == EntryType.PLAY and CARDS[entry["card"]].rank == TWO
        owed = two and stacks(rules)
        drew = entry["seat"] if entry["type"] == EntryType.DRAW else None
    return passes
