"""Counts how often and how long a game waits for people, by playing it through the engine."""

import random
from collections.abc import Callable
from statistics import median

from games.bots.table import shuffler
from games.engine.autoplay import forced_move
from games.engine.cards import EIGHT
from games.engine.game import apply, start
from games.engine.moves import Move
from games.engine.rules import Rules
from games.engine.sight import SeatView, seat_view

Manner = Callable[[SeatView, random.Random], Move]


def plainly(view: SeatView, rng: random.Random) -> Move:
    """Plays whenever it can, keeps its Eights for last, and follows its longest suit."""
    *plays, draw_or_pass = view.legal_moves
    rng.shuffle(plays)
    suits = [card.suit for card in view.hand if card.rank != EIGHT]
    worths = {
        play: (play.card.rank != EIGHT, suits.count(play.suit or play.card.suit))
        for play in plays
        if play.card
    }
    return max(worths, key=worths.__getitem__, default=draw_or_pass)


def median_waits(
    players: int, games: int, seed: int, *, autoplay: bool, max_rounds: int, manner: Manner
) -> float:
    seeds = [f"{seed} {number}" for number in range(games)]
    return median(_waits(players, each, autoplay, max_rounds, manner) for each in seeds)


def _waits(players: int, seed: str, autoplay: bool, max_rounds: int, manner: Manner) -> int:
    """Counts a game's waits. Autoplay moves at once, so whoever moved last is still there."""
    shuffle, rng = shuffler(seed), random.Random(f"moves {seed}")
    game, _ = start(Rules(), players, frozenset(range(players)), shuffle)
    waits, present = 0, None
    while not game.end_reason:
        seat = game.round.turn
        move = forced_move(game) if autoplay else None
        if move is None:
            waits += seat != present
            present, move = seat, manner(seat_view(game, seat), rng)
        game, _ = apply(game, seat, move, shuffle, max_rounds)
    return waits


def days_by_hand(players: int, seed: str, rules: Rules, max_rounds: int, manner: Manner) -> float:
    """How long a game with autoplay takes if each player looks once a day, at a set hour."""
    shuffle, rng = shuffler(seed), random.Random(f"moves {seed}")
    game, _ = start(rules, players, frozenset(range(players)), shuffle)
    looks_at, days = [rng.random() for _ in range(players)], 0.0
    present = None
    while not game.end_reason:
        seat = game.round.turn
        move = forced_move(game)
        if move is None:
            days += 0 if seat == present else (looks_at[seat] - days) % 1
            present, move = seat, manner(seat_view(game, seat), rng)
        game, _ = apply(game, seat, move, shuffle, max_rounds)
    return days
