"""What a position and its moves are worth, with the sampling error."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from games.bots.search.deals import Position, deal
from games.bots.search.goals import Goal
from games.bots.search.masks import NO_CARD, PLACE, Dice, Numbers, place_of, rolls
from games.bots.search.playouts import play_out
from games.bots.search.tables import Tables
from games.engine.moves import Move

Z_95 = 1.96
# Nothing says how well a rival plays, so each has card sense in this share of the deals.
CAREFUL_RIVALS = 0.5
_FEWEST_DEALS = 200


class Estimate(NamedTuple):
    value: float
    margin: float  # The 95% sampling error.


def estimate(samples: Numbers) -> Estimate:
    return Estimate(float(samples.mean()), float(Z_95 * samples.std() / np.sqrt(len(samples))))


def outcomes(
    position: Position, moves: Sequence[Move | None], goal: Goal, deals: int, dice: Dice
) -> Numbers:
    """How the round ends after each move (a row) on the same deals (columns). None is no move."""
    view = position.view
    hands, stocks = deal(position, deals, dice)
    careful = rolls(hands.size, dice).reshape(hands.shape) < CAREFUL_RIVALS * (1 << 16)
    careful[view.seat] = True
    tables = Tables(
        view, position.turn, np.tile(hands, len(moves)), np.tile(stocks, len(moves)), dice
    )
    make(tables, moves)
    play_out(tables, np.tile(careful, len(moves)))
    return goal(view, tables.hands).astype(np.float32).reshape(len(moves), deals)


def make(tables: Tables, moves: Sequence[Move | None]) -> None:
    """Makes each move at an equal share of the tables."""
    share = len(tables.column) // len(moves)
    cards, faces = np.repeat(np.array(list(map(_card_and_face, moves)), np.uint8).T, share, axis=1)
    tables.play(cards, faces)
    holds_back = [move is not None and move.card is None for move in moves]
    tables.hold_back(np.flatnonzero(np.repeat(holds_back, share)))


def _card_and_face(move: Move | None) -> tuple[int, int]:
    if move is None or move.card is None:
        return NO_CARD, NO_CARD
    return PLACE[move.card], place_of(move.card.rank, move.suit or move.card.suit)


def best_move(position: Position, goal: Goal, heats: Sequence[int], dice: Dice) -> Move:
    """Races the legal moves. Each heat shares its playouts among those that may yet be best."""
    moves = position.view.legal_moves
    samples = np.empty((len(moves), 0), np.float32)
    for playouts in heats:
        if len(moves) == 1:
            break
        deals = max(playouts // len(moves), _FEWEST_DEALS)
        samples = np.hstack([samples, outcomes(position, moves, goal, deals, dice)])
        order = np.argsort(-samples.mean(axis=1), kind="stable")
        behind = [estimate(samples[order[0]] - samples[row]) for row in order[1:]]
        close = [row for row, gap in zip(order[1:], behind, strict=True) if gap.value < gap.margin]
        kept = [order[0], *close]
        moves, samples = [moves[row] for row in kept], samples[kept]
    return moves[0]
