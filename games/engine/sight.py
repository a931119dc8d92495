"""What each seat may see."""

from datetime import datetime
from typing import NamedTuple

from games.engine.cards import Cards, Suit
from games.engine.game import Game
from games.engine.legality import can_reshuffle, moves_for
from games.engine.log import EntryType, Fields
from games.engine.moves import Move
from games.engine.round import CLOCKWISE, Round
from games.engine.rules import Rules


class Sight(NamedTuple):
    """Whose cards a viewer sees: their own seat's, if they have one, or everybody's."""

    seat: int | None = None
    everything: bool = False

    def sees_cards_of(self, seat: int | None) -> bool:
        return self.everything or (seat is not None and seat == self.seat)


ONLOOKER = Sight()
EVERYTHING = Sight(everything=True)

# A field reaches a viewer only by being named here or in `visible_fields`.
_SEATING = ("bot", "removed")
_MOVER = ("by", "auto", "planned", "excused")
_PUBLIC: dict[str, tuple[str, ...]] = {
    EntryType.JOIN: _SEATING,
    EntryType.LEAVE: (*_SEATING, "moved_to"),
    EntryType.INVITE: _SEATING,
    EntryType.DECLINE: _SEATING,
    EntryType.DEAL: ("dealer", "starter"),
    EntryType.PLAY: ("card", "suit", "skipped", "reversed", "reshuffled", *_MOVER),
    EntryType.DRAW: ("count", "reshuffled", *_MOVER),
    EntryType.PASS: _MOVER,
    EntryType.FORFEIT: ("reason",),
    EntryType.ROUND_END: ("number", "winner", "points", "blocked", "hands", "scores"),
    EntryType.GAME_END: ("winner", "end_reason"),
}


def visible_fields(type_: str, seat: int | None, fields: Fields, sight: Sight) -> Fields:
    """The fields of a log entry, with None for the cards that are hidden from `sight`."""
    shown = {name: fields[name] for name in _PUBLIC[type_] if name in fields}
    if type_ == EntryType.DEAL:
        shown["hands"] = [
            hand if sight.sees_cards_of(owner) else None
            for owner, hand in enumerate(fields["hands"])
        ]
    elif type_ == EntryType.DRAW:
        shown["cards"] = fields["cards"] if sight.sees_cards_of(seat) else None
    elif penalty := fields.get("penalty"):
        cards = penalty["cards"] if sight.sees_cards_of(penalty["seat"]) else None
        shown["penalty"] = {"seat": penalty["seat"], "count": penalty["count"], "cards": cards}
    return shown


def public_round(round_: Round, deadline: datetime | None) -> Fields:
    """What anyone may see of a round: the `round` of a game view."""
    return {
        "number": round_.number,
        "dealer": round_.dealer,
        "turn": round_.turn,
        "direction": "clockwise" if round_.direction == CLOCKWISE else "counterclockwise",
        "top_card": round_.top_card,
        "suit": round_.suit,
        "stock": len(round_.stock),
        "owed": round_.owed,
        "drawn": round_.drawn,
        "reshuffles": round_.reshuffles,
        "deadline": deadline,
    }


class SeatView(NamedTuple):
    """The table from one seat: its own hand, and of the others only how many cards they hold."""

    rules: Rules
    seat: int
    hand: Cards
    card_counts: tuple[int, ...]
    discards: Cards
    suit: Suit
    stock: int
    direction: int
    passes: int
    scores: tuple[int, ...]
    owed: int = 0
    drawn: bool = False
    reshuffles: int = 0

    @property
    def can_draw(self) -> bool:
        """Whether a card can be had, from the stock or by a reshuffle."""
        return self.stock > 0 or can_reshuffle(self.rules, self.discards, self.reshuffles)

    @property
    def legal_moves(self) -> list[Move]:
        """What the seat may do when it is on turn."""
        return moves_for(
            self.rules,
            self.hand,
            self.discards[-1],
            self.suit,
            self.can_draw,
            self.owed,
            self.drawn,
        )


def seat_view(game: Game, seat: int) -> SeatView:
    round_ = game.round
    return SeatView(
        game.rules,
        seat,
        round_.hands[seat],
        tuple(map(len, round_.hands)),
        round_.discards,
        round_.suit,
        len(round_.stock),
        round_.direction,
        round_.passes,
        game.scores,
        round_.owed,
        round_.drawn,
        round_.reshuffles,
    )
