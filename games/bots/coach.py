"""Tells a player's mistakes from their luck, by what they could know at the time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np

from games.bots.search.deals import Position, position
from games.bots.search.goals import round_won
from games.bots.search.masks import Dice
from games.bots.search.values import Estimate, best_move, estimate, outcomes
from games.engine.log import By, EntryType, Fields, read_move
from games.engine.moves import DRAW, Move
from games.engine.sight import SeatView

CLEAR_LOSS = 0.03
HEATS = (6000, 10_000, 10_000)
LOSS_DEALS, LUCK_DEALS, CHANCE_DEALS = 8000, 6000, 2000


class Moment(NamedTuple):
    """A deal or a move as a seat saw it, the table just after it, and the seat then on turn."""

    entry: Fields
    view: SeatView
    turn: int


class Chance(NamedTuple):
    seq: int
    chance: float


class Decision(NamedTuple):
    seq: int
    played: Move
    best: Move
    loss: float
    margin: float

    @property
    def mistake(self) -> bool:
        return self.loss - self.margin >= CLEAR_LOSS


class RoundReview(NamedTuple):
    chances: list[Chance]
    decisions: list[Decision]
    deal_luck: float
    draw_luck: float


def hint(view: SeatView, seen: Sequence[Fields]) -> Move:
    """The move with the best chance of winning the round. A review never faults it."""
    return _best(position(view, seen))


def review_round(moments: Sequence[Moment], start: int = 0) -> RoundReview:
    """Reviews `moments[start:]`. They begin with the deal, and may stop short of the end."""
    chances = [
        Chance(moment.entry["seq"], _chance(_position(moments[:count]), CHANCE_DEALS))
        for count, moment in enumerate(moments[start:], start + 1)
    ]
    return RoundReview(chances, list(decisions(moments, start)), *luck(moments, start))


def decisions(moments: Sequence[Moment], start: int = 0) -> Iterator[Decision]:
    """A verdict on each move that the player chose, by hand or by plan."""
    for count, (entry, view, _) in enumerate(moments[start:], start):
        if entry["seat"] != view.seat or entry.get("by") != By.PLAYER or entry.get("auto"):
            continue
        before = _position(moments[:count])
        if len(legal := before.view.legal_moves) == 1:
            continue
        made = read_move(entry["type"], entry)
        played = made if made in legal else made._replace(suit=None)
        best = _best(before)
        loss, margin = (0.0, 0.0) if best == played else loss_of(before, played, best, LOSS_DEALS)
        yield Decision(entry["seq"], played, best if loss > 0 else played, max(loss, 0), margin)


def loss_of(before: Position, played: Move, best: Move, deals: int) -> Estimate:
    """Measured on new deals, since those that made a move look best would flatter it."""
    dice = _dice(before, f"loss {deals}")
    worse, better = outcomes(before, [played, best], round_won, deals, dice)
    return estimate(better - worse)


def luck(moments: Sequence[Moment], start: int = 0) -> tuple[float, float]:
    """How much better the seat's cards were than it could expect: those dealt, and those taken."""
    takes = (_luck(moments[: count + 1]) for count in range(max(start, 1), len(moments)))
    return 0.0 if start else _luck(moments[:1]), sum(takes)


def _luck(moments: Sequence[Moment]) -> float:
    """The luck in the cards, if any, that the last moment brought."""
    entry, view, _ = moments[-1]
    fine = entry.get("penalty") or {}
    if entry["type"] == EntryType.DEAL:
        expected = _chance(_position(moments, view.hand), LUCK_DEALS)
    elif fine.get("seat") == view.seat:
        expected = _chance(_position(moments, fine["cards"]), LUCK_DEALS)
    elif entry["type"] == EntryType.DRAW and entry["seat"] == view.seat:
        # How many cards a draw brings is luck too.
        expected = _chance(_position(moments[:-1]), LUCK_DEALS, DRAW)
    else:
        return 0.0
    return _chance(_position(moments), LUCK_DEALS) - expected


def _position(moments: Sequence[Moment], face_down: Sequence[str] = ()) -> Position:
    _, view, turn = moments[-1]
    return position(view, [moment.entry for moment in moments], turn, face_down)


def _best(now: Position) -> Move:
    return best_move(now, round_won, HEATS, _dice(now, "best"))


def _chance(now: Position, deals: int, move: Move | None = None) -> float:
    return float(outcomes(now, [move], round_won, deals, _dice(now, "chance")).mean())


def _dice(now: Position, purpose: str) -> Dice:
    """Seeded by what the seat knows, so that the same position always has the same verdict."""
    return np.random.default_rng(crc32(repr((now, purpose)).encode()))
