"""Turns that offer no choice, which a player may leave to the server."""

from games.engine.cards import EIGHT
from games.engine.game import Game, legal_moves
from games.engine.moves import Action, Move


def forced_move(game: Game) -> Move | None:
    """The move of the seat on turn, or None if it has a choice worth waiting for."""
    seat = game.round.turn
    moves = legal_moves(game, seat)
    playable = {move.card for move in moves if move.card}
    if not playable:
        return moves[0] if moves else None
    card = playable.pop()
    if not playable and (card.rank != EIGHT or len(game.round.hands[seat]) == 1):
        return Move(Action.PLAY, card, card.suit)
    return None
