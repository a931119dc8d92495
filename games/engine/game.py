"""A whole game: rounds one after another, scores, forfeits and the final ranks."""

from collections.abc import Callable
from typing import NamedTuple

from games.engine.cards import Cards
from games.engine.events import (
    Dealt,
    EndReason,
    Event,
    Forfeited,
    ForfeitReason,
    GameEnded,
    RoundEnded,
)
from games.engine.legality import moves_for
from games.engine.moves import Action, IllegalMove, Move, Refusal
from games.engine.round import Round, deal, make_move, result
from games.engine.rules import ROUND_LIMIT, Draw, Rules

# Gives the deck for a round's number. The engine has no other source of chance.
Shuffle = Callable[[int], Cards]


class Game(NamedTuple):
    rules: Rules
    round: Round  # The last one stays after the end.
    scores: tuple[int, ...]
    people: frozenset[int]  # The seats that were not dealt to bots.
    forfeits: tuple[int, ...] = ()  # Seats, the first to forfeit first.
    end_reason: EndReason | None = None


Step = tuple[Game, tuple[Event, ...]]


def start(rules: Rules, players: int, people: frozenset[int], shuffle: Shuffle) -> Step:
    round_ = deal(1, players, shuffle(1))
    return Game(rules, round_, (0,) * players, people), (_dealt(round_),)


def legal_moves(game: Game, seat: int) -> list[Move]:
    round_ = game.round
    # A replay can stand between a round's last move and the next deal.
    if seat != round_.turn or game.end_reason or round_.over:
        return []
    return moves_for(
        game.rules, round_.hands[seat], round_.discards[-1], round_.suit, len(round_.stock)
    )


def apply(
    game: Game, seat: int, move: Move, shuffle: Shuffle, max_rounds: int = ROUND_LIMIT
) -> Step:
    """The game after `seat` has made `move`, and what happened. Raises IllegalMove."""
    rules, round_, scores, people, forfeits, end_reason = game
    if end_reason:
        raise IllegalMove(Refusal.GAME_NOT_ACTIVE, "The game is over.")
    if seat != round_.turn:
        raise IllegalMove(
            Refusal.NOT_YOUR_TURN, f"It is seat {round_.turn}'s turn. Wait for yours."
        )
    round_, event = make_move(rules, round_, move)
    game = Game(rules, round_, scores, people, forfeits)
    if not round_.over:
        return game, (event,)
    game, events = _end_round(game, shuffle, max_rounds)
    return game, (event, *events)


def ends_turn(rules: Rules, move: Move) -> bool:
    """Whether a new turn follows, even for the same seat, as after a Queen between two players."""
    return move.action is not Action.DRAW or rules.draw is Draw.ONCE_AND_PASS


def forfeit(game: Game, seat: int, reason: ForfeitReason) -> Step:
    """Forfeits a seat. A bot plays its cards and turns, and it ranks below the others."""
    if game.end_reason:
        raise IllegalMove(Refusal.GAME_NOT_ACTIVE, "The game is over.")
    if seat in game.forfeits:
        raise IllegalMove(Refusal.FORFEITED, "This seat is already forfeited.")
    game = game._replace(forfeits=(*game.forfeits, seat))
    event = Forfeited(game.round.number, seat, reason)
    if len(game.scores) - len(game.forfeits) > 1 and not game.people <= set(game.forfeits):
        return game, (event,)
    game, events = _end(game, EndReason.FORFEIT)
    return game, (event, *events)


def deal_no_more(game: Game) -> Step:
    """Ends a game whose last round has just been scored."""
    return _end(game, EndReason.ROUND_LIMIT)


def ranks(game: Game) -> tuple[int, ...]:
    playing = [score for seat, score in enumerate(game.scores) if seat not in game.forfeits]
    return tuple(
        len(game.scores) - game.forfeits.index(seat)
        if seat in game.forfeits
        else 1 + sum(other > score for other in playing)
        for seat, score in enumerate(game.scores)
    )


def _end_round(game: Game, shuffle: Shuffle, max_rounds: int) -> Step:
    round_ = game.round
    winner, points = result(round_)
    scores = tuple(score + points * (seat == winner) for seat, score in enumerate(game.scores))
    ended = RoundEnded(round_.number, winner, points, round_.blocked, round_.hands, scores)
    game = game._replace(scores=scores)
    if max(scores) >= game.rules.target_score:
        game, events = _end(game, EndReason.TARGET_SCORE)
    elif round_.number >= max_rounds:
        game, events = deal_no_more(game)
    else:
        round_ = deal(round_.number + 1, len(scores), shuffle(round_.number + 1))
        game, events = game._replace(round=round_), (_dealt(round_),)
    return game, (ended, *events)


def _end(game: Game, reason: EndReason) -> Step:
    final = ranks(game)
    winner = final.index(1) if final.count(1) == 1 else None
    return game._replace(end_reason=reason), (GameEnded(winner, reason),)


def _dealt(round_: Round) -> Dealt:
    return Dealt(round_.number, round_.dealer, round_.top_card, round_.hands)
