"""A policy sees in the arena and online what it saw in training."""

import random
from itertools import islice

import pytest

from games.arena.views import ShownGame
from games.engine.game import apply, start
from games.engine.rules import PRESETS
from games.rl.actions import MOVES
from games.rl.environment import env
from games.rl.observations import PARTS
from games.rl.online import move, observe
from tests.engine.positions import any_table
from tests.rl.episodes import any_action, same, turns
from tests.support.players import ok, seat_all


def test_the_arenas_views_give_the_environments_observations():
    met = 0
    for seed in range(20):
        rng = random.Random(seed)
        rules, players = any_table(rng)
        table, shown = env(players, rules, max_rounds=2), ShownGame([None] * players)
        table.reset(seed=seed)
        shuffle = table.unwrapped.shuffle
        game, events = start(rules, players, frozenset(), shuffle)
        for _, seen in islice(turns(table), 100):
            for event in events:
                shown.follow(game, event)
            seat, action = game.round.turn, any_action(seen, rng, draws=0.3)
            view = shown.view(seat)
            assert same(observe(view, shown.log(seat)), seen), (seed, view)
            assert move(action) in view["you"]["legal_moves"]
            met += seen["observation"][PARTS["table"]]
            table.step(action)
            game, events = apply(game, seat, MOVES[action], shuffle, max_rounds=2)
    assert met.all()  # Reversals, debts, drawn cards, passes and reshuffles all came up.


def test_the_apis_views_give_the_environments_observations_on_and_off_turn(ana, ben):
    # With no reshuffle, since the server has dice of its own for that.
    rules, rng = PRESETS["family"]._replace(reshuffle=False, hand_size=3), random.Random(1)
    table = env(2, rules, max_rounds=2)
    table.reset(seed=1)
    decks = [table.unwrapped.shuffle(number) for number in (1, 2)]
    game = seat_all([ana, ben], rules=rules._asdict(), decks=decks, max_rounds=2)
    people = {"player_0": ana, "player_1": ben}

    def online(person):
        view = person.view(game)
        log = [entry for entry in person.log(game) if entry.get("round") == view["round"]["number"]]
        return observe(view, log)

    for mover, seen in turns(table):
        for agent, person in people.items():
            assert same(online(person), table.observe(agent))
        action = any_action(seen, rng, draws=0)
        ok(people[mover].act(game, "moves", **move(action)), 201)
        table.step(action)
    assert ana.view(game)["last_round"]["number"] == 2
    with pytest.raises(ValueError, match="being played"):
        observe(ana.view(game), [])


def test_what_cannot_be_encoded_is_refused(ana, ben, cat):
    game = seat_all([ana, ben])
    with pytest.raises(ValueError, match="must begin with the deal"):
        observe(ana.view(game), ana.log(game))
    with pytest.raises(ValueError, match="seated player"):
        observe(cat.view(game), [])
    with pytest.raises(ValueError, match="from 0 to 69, not -1"):
        move(-1)
