"""Turns that offer no choice, which a player may leave to the server."""

from games.engine.cards import EIGHT
from games.engine.game import Game
from games.engine.legality import plays
from games.engine.moves import DRAW, PASS, Action, Move


def forced_move(game: Game) -> Move | None:
    """The move of the seat on turn, or None if it has a choice worth waiting for."""
    round_ = game.round
    hand = round_.hands[round_.turn]
    ways = plays(game.rules.eights, round_.top_card.rank, round_.suit)
    playable = [card for card in hand if card in ways]
    if not playable:
        return DRAW if round_.stock else PASS
    card = playable[0]
    if len(playable) == 1 and (card.rank != EIGHT or len(hand) == 1):
        return Move(Action.PLAY, card, card.suit)
    return None
