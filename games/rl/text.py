"""A table as text, with every hand face up."""

from collections.abc import Sequence

from games.engine.game import Game
from games.engine.round import CLOCKWISE


def describe(game: Game, names: Sequence[str]) -> str:
    round_ = game.round
    direction = "clockwise" if round_.direction == CLOCKWISE else "counterclockwise"
    lines = [
        f"Round {round_.number}, {direction}. Top card: {round_.top_card}, with {round_.suit} to "
        f"follow. Stock: {len(round_.stock)}. Owed: {round_.owed}."
    ]
    for seat, (name, score, hand) in enumerate(zip(names, game.scores, round_.hands, strict=True)):
        mark = ">" if seat == round_.turn and not game.end_reason else " "
        lines.append(f"{mark} {name} {score:4}  {' '.join(hand)}".rstrip())
    if game.end_reason:
        lines.append("The game is over.")
    return "\n".join(lines)
