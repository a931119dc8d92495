import importlib
import random
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from games.engine.cards import DECK
from games.engine.game import legal_moves, ranks
from games.engine.moves import DRAW
from games.engine.rules import PRESETS, Rules
from games.rl import environment
from games.rl.actions import MOVES
from games.rl.environment import env
from games.rl.observations import PARTS
from tests.engine.positions import any_table
from tests.rl.episodes import any_action, same, turns

TABLES = [(2, "standard", 200), (6, "standard", 1), (8, "family", 200), (3, "plain", 2)]


# Every classic game gets these: a seat that is not on turn has no action.
@pytest.mark.filterwarnings(
    "ignore:Action mask numpy array is all zeros",
    "ignore:Observation is not a NumPy array",
    "ignore:Observation space for each agent probably should be",
)
@pytest.mark.parametrize("table", TABLES, ids=str)
def test_it_passes_pettingzoos_own_tests(table):
    api_test(env(*table), num_cycles=100)
    seed_test(lambda: env(*table), num_cycles=50)


def test_it_passes_pettingzoos_test_of_rendering(capsys):
    render_test(env)
    assert "> player_1" in capsys.readouterr().out


def test_under_any_rules_the_mask_is_the_legal_moves_and_the_winner_is_paid():
    for seed in range(30):
        rng = random.Random(seed)
        rules, players = any_table(rng)
        table = env(players, rules, max_rounds=1)
        table.reset(seed=seed)
        for agent, seen in turns(table):
            game = table.unwrapped.game
            allowed = {MOVES[action] for action in np.flatnonzero(seen["action_mask"])}
            assert allowed == set(legal_moves(game, game.round.turn))
            assert table.observation_space(agent).contains(seen)
            table.step(any_action(seen, rng))
        final = ranks(table.unwrapped.game)
        paid = [1 if rank == 1 else -1 / (players - 1) for rank in final]
        assert list(table.rewards.values()) == (paid if final.count(1) == 1 else [0] * players)
        assert table.unwrapped.game.round.number == 1


def test_by_default_an_episode_is_a_whole_game():
    table, rng = env(2, "target_score=200"), random.Random(1)
    table.reset(seed=1)
    for _, seen in turns(table):
        assert not any(table.rewards.values())
        table.step(any_action(seen, rng))
    assert table.unwrapped.game.end_reason == "target_score"
    assert table.unwrapped.game.round.number > 1


def test_a_seed_fixes_the_later_deals_too_and_they_differ():
    def hands(seed):
        table = env()
        for each in (seed, None, None):
            table.reset(seed=each)
            yield table.unwrapped.game.round.hands

    assert list(hands(1)) == list(hands(np.int64(1)))
    assert len({*hands(1), *hands(2)}) == 6


@pytest.mark.parametrize("preset", PRESETS)
def test_games_that_differ_only_in_hidden_cards_look_the_same(preset, monkeypatch):
    def dealt(deck):
        monkeypatch.setattr(environment, "shuffler", lambda _: lambda _: deck)
        table = env(3, preset, max_rounds=1)
        table.reset()
        return table

    rng, deck = random.Random(4), tuple(random.Random(4).sample(DECK, 52))
    one, actions = dealt(deck), []
    for _, seen in turns(one):
        actions.append(any_action(seen, rng))
        one.step(actions[-1])
        if len(actions) == 12:
            break
    # Swap two cards that seat 0 has never seen, and that no draw turned on.
    round_ = one.unwrapped.game.round
    held = next(card for card in round_.hands[1] if card in deck[: 3 * PRESETS[preset].hand_size])
    swap = {held: round_.stock[-1], round_.stock[-1]: held}
    one, other = dealt(deck), dealt(tuple(swap.get(card, card) for card in deck))
    for action in actions:
        one.step(action)
        other.step(action)
        assert same(one.observe("player_0"), other.observe("player_0"))
        assert not same(one.observe("player_1"), other.observe("player_1"))


def test_an_observation_starts_from_the_agents_own_seat():
    table = env(3, Rules(hand_size=5))
    table.reset(seed=1)
    table.step(MOVES.index(DRAW))  # By seat 1.
    round_, seen = table.unwrapped.game.round, table.observe("player_2")
    part = {name: seen["observation"][where] for name, where in PARTS.items()}
    assert {DECK[place] for place in np.flatnonzero(part["hand"])} == set(round_.hands[2])
    assert DECK[part["top_card"].argmax()] == round_.top_card
    assert list((part["card_counts"] * 52).round()) == [5, 5, len(round_.hands[1]), 0, 0, 0, 0, 0]
    assert list(np.flatnonzero(part["drew_on"])) == [2 * 4 + part["suit"].argmax()]
    assert not seen["action_mask"].any()


def test_an_illegal_action_ends_the_episode_and_costs_only_its_agent():
    table = env(3)
    table.reset(seed=1)
    table.step(table.last()[0]["action_mask"].argmin())
    assert table.rewards == {"player_0": 0, "player_1": -1, "player_2": 0}
    for _ in table.agent_iter(4):
        table.step(None)
    assert not table.agents
    table.reset()
    with pytest.raises(AssertionError, match="not in action space"):
        table.step(len(MOVES))


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ({"players": 1}, "players must be a whole number from 2 to 8, not 1"),
        ({"players": "4"}, "players must be"),
        ({"players": 8}, "8 players cannot have 7 each"),
        ({"rules": "uno"}, "'uno' is not a preset"),
        ({"rules": Rules(hand_size=1)}, "hand_size"),
        ({"rules": {"skip": False}}, "rules must be a Rules"),
        ({"max_rounds": 0}, "max_rounds must be"),
        ({"render_mode": "rgb_array"}, "render_mode must be"),
    ],
)
def test_a_bad_argument_is_named(options, fault):
    with pytest.raises(ValueError, match=fault):
        env(**options)


def test_without_the_extra_the_import_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    monkeypatch.delitem(sys.modules, "games.rl.environment")
    with pytest.raises(ModuleNotFoundError, match=r'needs pettingzoo.*pip install "\.\[rl\]"'):
        importlib.import_module("games.rl.environment")
