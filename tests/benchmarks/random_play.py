"""python -m tests.benchmarks.random_play ENGINE SECONDS prints the moves made in a second.

Each engine is imported only when asked for, because they live in different environments.
"""

import random
import sys
from time import perf_counter


def ours(rng):
    from games.engine.cards import DECK
    from games.engine.game import apply, legal_moves, start
    from games.engine.rules import Rules

    def shuffle(_):
        return tuple(rng.sample(DECK, len(DECK)))

    while True:
        (game, _), moves = start(Rules(), 4, frozenset(range(4)), shuffle), 0
        while not game.end_reason:
            seat = game.round.turn
            game, _ = apply(game, seat, rng.choice(legal_moves(game, seat)), shuffle)
            moves += 1
        yield moves


def rlcard(rng):
    from rlcard import make

    env = make("uno", {"seed": 8})
    while True:
        (state, _), moves = env.reset(), 0
        while not env.is_over():
            state, _ = env.step(rng.choice(list(state["legal_actions"])))
            moves += 1
        yield moves


def open_spiel(rng):
    from pyspiel import load_game

    game = load_game("crazy_eights", {"players": 4, "use_special_cards": True})
    while True:
        state, moves = game.new_initial_state(), 0
        while not state.is_terminal():
            # Dealing a card is a step of its own there, but it is nobody's move.
            moves += not state.is_chance_node()
            state.apply_action(rng.choice(state.legal_actions()))
        yield moves


def rate(games, seconds):
    for _ in range(20):  # To import it and warm it up.
        next(games)
    moves, began = 0, perf_counter()
    while (took := perf_counter() - began) < seconds:
        moves += next(games)
    return moves / took


if __name__ == "__main__":
    engines = {each.__name__: each for each in (ours, rlcard, open_spiel)}
    print(rate(engines[sys.argv[1]](random.Random(8)), float(sys.argv[2])))
