"""The hard bot: it counts cards, then makes the move whose features weigh most."""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import compress
from operator import mul

from games.bots.effects import two_costs_turn
from games.bots.features import Features, Situation, features, situation
from games.bots.medium import NEARLY_OUT, fewest_held
from games.bots.memory import recall
from games.engine.cards import EIGHT, TWO
from games.engine.log import Fields
from games.engine.moves import Move
from games.engine.rules import Scoring
from games.engine.sight import SeatView

# A row for each situation and a column for each feature, in percentage points of games won.
Weights = list[list[float]]


def choose(view: SeatView, seen: Sequence[Fields], weights: Weights | None = None) -> Move:
    moves = candidates(view)
    if len(moves) == 1:
        return moves[0]
    memory = recall(view, seen)
    blend = blended(weights or tuned_weights(), situation(view))
    return max(moves, key=lambda move: sum(map(mul, blend, features(view, memory, move))))


def candidates(view: SeatView) -> list[Move]:
    """The moves worth weighing.

    Holding back a card is worth a thought only to save an Eight or to stop a rival, and
    never at the price of a debt.
    """
    *plays, hold_back = view.legal_moves
    if plays and len(view.hand) == 1:
        return plays[:1]
    if plays and view.owed:
        return plays
    twos = [play for play in plays if play.card and play.card.rank == TWO]
    if twos and _must_stop_next(view):
        return twos
    only_eights = all(play.card and play.card.rank == EIGHT for play in plays)
    return [*plays, hold_back] if only_eights or fewest_held(view) <= NEARLY_OUT else plays


def _must_stop_next(view: SeatView) -> bool:
    """Whether a Two would take the turn from a player who may go out and win all the points.

    The weights alone would often let that player through.
    """
    ahead = view.card_counts[(view.seat + view.direction) % len(view.card_counts)]
    return ahead == 1 and two_costs_turn(view.rules) and view.rules.scoring == Scoring.WINNER_TAKES


def blended(weights: Weights, holding: Situation) -> list[float]:
    return list(map(sum, zip(*compress(weights, holding), strict=True)))


@cache
def tuned_weights() -> Weights:
    named = json.loads(files(__package__).joinpath("weights.json").read_bytes())
    return [[named[column][row] for column in Features._fields] for row in Situation._fields]


def weights_as_json(weights: Weights) -> str:
    """The text of weights.json, with a line for each feature."""
    lines = []
    for name, column in zip(Features._fields, zip(*weights, strict=True), strict=True):
        named = {row: round(w, 2) for row, w in zip(Situation._fields, column, strict=True)}
        lines.append(f'  "{name}": {json.dumps(named)}')
    return "{\n" + ",\n".join(lines) + "\n}\n"
