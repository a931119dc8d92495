"""Counts how often and how long a game waits for people, by playing it through the engine."""

import random
from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from statistics import median
from typing import NamedTuple

from games.bots.table import shuffler
from games.engine.autoplay import forced_move
from games.engine.cards import EIGHT
from games.engine.game import Game, apply, legal_moves, ranks, start
from games.engine.moves import Move
from games.engine.plan import Plan, first_play, offered_plan, planned_move, remainder
from games.engine.rules import HAND_SIZE, MAX_DEALT, ROUND_LIMIT, Rules, Scoring
from games.engine.sight import SeatView, seat_view

Manner = Callable[[SeatView, random.Random], Move]


class Help(StrEnum):
    """What a player leaves to the server. With `PLANS`, they accept each order that is offered."""

    NONE = "none"
    AUTOPLAY = "autoplay"
    PLANS = "plans"


class Played(NamedTuple):
    game: Game
    waits: list[tuple[int, int]]  # The round and the seat of each.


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


def standard_for(players: int, scoring: Scoring = Scoring.WINNER_TAKES) -> Rules:
    """The standard rules, with smaller hands where the deck has too few cards."""
    return Rules(hand_size=min(HAND_SIZE, MAX_DEALT // players), scoring=scoring)


def play(
    helps: Sequence[Help],
    seed: str,
    rules: Rules,
    max_rounds: int = ROUND_LIMIT,
    manner: Manner | None = plainly,
) -> Played:
    """Plays a game. With no `manner`, a move by hand is the first that the offered order allows.

    The server moves at once, so whoever last moved by hand is still there. A planner accepts the
    offer after each such move, and again if the server's moves then bring them new cards.
    """
    shuffle, rng = shuffler(seed), random.Random(f"moves {seed}")
    game, _ = start(rules, len(helps), frozenset(range(len(helps))), shuffle)
    plans: dict[int, Plan] = {}
    waits, present = [], None
    while not game.end_reason:
        seat = game.round.turn
        if move := _by_the_server(game, helps[seat], plans.get(seat)):
            game, _ = apply(game, seat, move, shuffle, max_rounds)
            continue
        if seat != present:
            if present is not None and helps[present] is Help.PLANS:
                plans[present] = _renewed(game, present, plans[present])
            waits.append((game.round.number, seat))
        move = manner(seat_view(game, seat), rng) if manner else _as_offered(game)
        present, (game, _) = seat, apply(game, seat, move, shuffle, max_rounds)
        if helps[seat] is Help.PLANS:
            plans[seat] = _renewed(game, seat, plans.get(seat))
    return Played(game, waits)


def _by_the_server(game: Game, help_: Help, plan: Plan | None) -> Move | None:
    if plan and (left := remainder(plan, game, game.round.turn)):
        return planned_move(game, left)
    return forced_move(game) if help_ is Help.AUTOPLAY else None


def _renewed(game: Game, seat: int, plan: Plan | None) -> Plan:
    """The clients offer an order only while the hand has a card that is in no plan."""
    left = plan and remainder(plan, game, seat)
    whole = left and len(left.cards) == len(game.round.hands[seat])
    return left if left and whole else offered_plan(game, seat)


def _as_offered(game: Game) -> Move:
    seat = game.round.turn
    return first_play(game, offered_plan(game, seat)) or legal_moves(game, seat)[-1]


def _games(
    players: int, help_: Help, games: int, seed: int, rules: Rules, manner: Manner
) -> Iterable[Played]:
    chosen = None if help_ is Help.PLANS and manner is plainly else manner
    for number in range(games):
        yield play([help_] * players, f"{seed} {number}", rules, manner=chosen)


def _first_round(played: Played) -> list[tuple[int, int]]:
    return [wait for wait in played.waits if wait[0] == 1]


def median_waits(
    players: int, help_: Help, games: int, seed: int = 0, manner: Manner = plainly
) -> tuple[float, float]:
    """The waits of a game to 100 points, and of its first round."""
    played = list(_games(players, help_, games, seed, standard_for(players), manner))
    return median(len(p.waits) for p in played), median(len(_first_round(p)) for p in played)


def days(players: int, waits: Iterable[tuple[int, int]], seed: str) -> float:
    """How long the waits take if each player looks once a day, at an hour of their own."""
    rng = random.Random(f"looks {seed}")
    looks_at, passed = [rng.random() for _ in range(players)], 0.0
    for _, seat in waits:
        passed += (looks_at[seat] - passed) % 1
    return passed


def median_days(
    players: int, help_: Help, games: int, seed: int = 0, manner: Manner = plainly
) -> list[int]:
    """The days of one round, of a game to 100 points, and of one in which the lowest score wins."""
    usual, lowest = (
        list(_games(players, help_, games, seed, standard_for(players, scoring), manner))
        for scoring in (Scoring.WINNER_TAKES, Scoring.LOWEST_WINS)
    )
    lengths = map(_first_round, usual), (p.waits for p in usual), (p.waits for p in lowest)
    return [
        round(median(days(players, waits, f"{seed} {n}") for n, waits in enumerate(length)))
        for length in lengths
    ]


def shares_won(players: int, deals: int, seed: int = 0) -> tuple[float, float]:
    """How often a planner wins, and one who makes every move by hand in the offered order.

    Each takes every seat of each deal, among rivals who move by hand in that order.
    """
    rules, planned, by_hand = standard_for(players), 0, 0
    for number in range(deals):
        deal = f"{seed} {number}"
        by_hand += ranks(play([Help.NONE] * players, deal, rules, manner=None).game).count(1)
        for seat in range(players):
            helps = [Help.PLANS if each == seat else Help.NONE for each in range(players)]
            planned += ranks(play(helps, deal, rules, manner=None).game)[seat] == 1
    return planned / (deals * players), by_hand / (deals * players)
