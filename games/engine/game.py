"""A whole game: rounds one after another, scores, forfeits and the final ranks."""

from functools import partial
from typing import NamedTuple

from games.engine.cards import points
from games.engine.events import (
    Dealt,
    EndReason,
    Event,
    Forfeited,
    ForfeitReason,
    GameEnded,
    RoundEnded,
)
from games.engine.fairness import Shuffle as Shuffle
from games.engine.legality import moves_for
from games.engine.moves import Action, IllegalMove, Move, Refusal
from games.engine.round import Round, can_draw, deal, make_move, result
from games.engine.rules import ROUND_LIMIT, Rules, Scoring, conflict
from games.engine.sentences import gettext as _


class Game(NamedTuple):
    rules: Rules
    round: Round  # The last one stays after the end.
    scores: tuple[int, ...]
    people: frozenset[int]  # The seats that were not dealt to bots.
    forfeits: tuple[int, ...] = ()  # Seats, the first to forfeit first.
    end_reason: EndReason | None = None


Step = tuple[Game, tuple[Event, ...]]
_game = partial(tuple.__new__, Game)  # Twice as quick as `Game(...)`.


def start(rules: Rules, players: int, people: frozenset[int], shuffle: Shuffle) -> Step:
    """Deals the first round. Raises ValueError for rules that cannot be played by so many."""
    if fault := conflict(rules, players):
        raise ValueError(fault[1])
    round_ = deal(1, players, shuffle(1), rules.hand_size)
    return Game(rules, round_, (0,) * players, people), (_dealt(round_),)


def legal_moves(game: Game, seat: int) -> list[Move]:
    round_ = game.round
    # A replay can stand between a round's last move and the next deal.
    if seat != round_.turn or game.end_reason or round_.over:
        return []
    rules, hand, top_card = game.rules, round_.hands[seat], round_.discards[-1]
    return moves_for(
        rules, hand, top_card, round_.suit, can_draw(rules, round_), round_.owed, round_.drawn
    )


def apply(
    game: Game,
    seat: int,
    move: Move,
    shuffle: Shuffle,
    max_rounds: int = ROUND_LIMIT,
    out_of_time: bool = False,
) -> Step:
    """The game after `seat` has made `move`, and what happened. Raises IllegalMove.

    `out_of_time` says that the game's time limit has come, which makes this round the last.
    """
    rules, round_, scores, people, forfeits, end_reason = game
    if end_reason:
        raise IllegalMove(Refusal.GAME_NOT_ACTIVE, _("The game is over."))
    if seat != round_.turn:
        raise IllegalMove(
            Refusal.NOT_YOUR_TURN, _("It is seat {seat}'s turn. Wait for yours.", seat=round_.turn)
        )
    round_, event = make_move(rules, round_, move, shuffle)
    game = _game((rules, round_, scores, people, forfeits, None))
    if not round_.over:
        return game, (event,)
    game, events = _end_round(game, shuffle, max_rounds, out_of_time)
    return game, (event, *events)


def ends_turn(move: Move, seat: int, after: Game) -> bool:
    """Whether a new turn follows `seat`'s move, even its own, as after a skip between two."""
    return move.action is not Action.DRAW or after.round.turn != seat


def forfeit(game: Game, seat: int, reason: ForfeitReason) -> Step:
    """Forfeits a seat. A bot plays its cards and turns, and it ranks below the others."""
    if game.end_reason:
        raise IllegalMove(Refusal.GAME_NOT_ACTIVE, _("The game is over."))
    if seat in game.forfeits:
        raise IllegalMove(Refusal.FORFEITED, _("This seat is already forfeited."))
    game = game._replace(forfeits=(*game.forfeits, seat))
    event = Forfeited(game.round.number, seat, reason)
    if len(game.scores) - len(game.forfeits) > 1 and not game.people <= set(game.forfeits):
        return game, (event,)
    game, events = _end(game, EndReason.FORFEIT)
    return game, (event, *events)


def deal_no_more(game: Game, limit: EndReason = EndReason.ROUND_LIMIT) -> Step:
    """Ends a game whose last round has just been scored."""
    return _end(game, limit)


def ranks(game: Game) -> tuple[int, ...]:
    sign = -1 if game.rules.scoring == Scoring.LOWEST_WINS else 1
    playing = [score for seat, score in enumerate(game.scores) if seat not in game.forfeits]
    return tuple(
        len(game.scores) - game.forfeits.index(seat)
        if seat in game.forfeits
        else 1 + sum(sign * other > sign * score for other in playing)
        for seat, score in enumerate(game.scores)
    )


def _end_round(game: Game, shuffle: Shuffle, max_rounds: int, out_of_time: bool) -> Step:
    round_ = game.round
    winner, won = result(round_)
    if game.rules.scoring == Scoring.LOWEST_WINS:
        added = [points(hand) for hand in round_.hands]
    else:
        added = [won if seat == winner else 0 for seat in range(len(round_.hands))]
    scores = tuple(score + more for score, more in zip(game.scores, added, strict=True))
    ended = RoundEnded(round_.number, winner, won, round_.blocked, round_.hands, scores)
    game = game._replace(scores=scores)
    if max(scores) >= game.rules.target_score:
        game, events = _end(game, EndReason.TARGET_SCORE)
    elif out_of_time:
        game, events = deal_no_more(game, EndReason.TIME_LIMIT)
    elif round_.number >= max_rounds:
        game, events = deal_no_more(game)
    else:
        round_ = deal(
            round_.number + 1, len(scores), shuffle(round_.number + 1), game.rules.hand_size
        )
        game, events = game._replace(round=round_), (_dealt(round_),)
    return game, (ended, *events)


def _end(game: Game, reason: EndReason) -> Step:
    final = ranks(game)
    winner = final.index(1) if final.count(1) == 1 else None
    return game._replace(end_reason=reason), (GameEnded(winner, reason),)


def _dealt(round_: Round) -> Dealt:
    return Dealt(round_.number, round_.dealer, round_.top_card, round_.hands)
