"""Crazy Eights as a PettingZoo AEC environment."""

import json
import random
from collections.abc import Iterable
from typing import Any

import numpy as np

from games.arena.rules import parse_rules
from games.bots.table import as_seen, shuffler
from games.engine.events import Dealt, Event, GameEnded
from games.engine.game import Game, apply, start
from games.engine.log import Fields
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS, ROUND_LIMIT, Rules
from games.engine.sight import seat_view
from games.rl.actions import MOVES
from games.rl.observations import SIZE, Observation, encode
from games.rl.text import describe

try:
    from gymnasium import logger, spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils import wrappers
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"The environment needs {error.name}, which comes with the extra `rl`. "
        'In a clone of Crazy Eights, run: pip install ".[rl]"',
        name=error.name,
    ) from None

ILLEGAL_REWARD = -1


def env(
    players: int = 4,
    rules: Rules | str = "standard",
    max_rounds: int = ROUND_LIMIT,
    render_mode: str | None = None,
) -> AECEnv[str, Observation, int | None]:
    """The environment, wrapped like PettingZoo's classic games: an illegal action loses at once."""
    table = CrazyEights(players, rules, max_rounds, render_mode)
    return wrappers.OrderEnforcingWrapper(
        wrappers.AssertOutOfBoundsWrapper(wrappers.TerminateIllegalWrapper(table, ILLEGAL_REWARD))
    )


class CrazyEights(AECEnv[str, Observation, int | None]):
    """An episode is a game. Its winner gets 1, and the others share a loss of 1."""

    metadata = {
        "name": "crazy_eights_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }
    game: Game

    def __init__(
        self, players: int, rules: Rules | str, max_rounds: int, render_mode: str | None
    ) -> None:
        _require("players", players, MIN_PLAYERS, MAX_PLAYERS)
        _require("max_rounds", max_rounds, 1, ROUND_LIMIT)
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}.")
        self.rules = _checked(rules, players)
        self.max_rounds, self.render_mode = max_rounds, render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.observation_spaces = {agent: _observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: _action_space() for agent in self.possible_agents}
        self._dice = random.Random()
        self._log: list[Fields] = []

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deals a new game. A seed fixes its cards, and those of later games that have none."""
        if seed is not None:
            self._dice.seed(int(seed))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self.shuffle = shuffler(f"environment {self._dice.getrandbits(64)}")
        self._follow(*start(self.rules, len(self.agents), frozenset(), self.shuffle))

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{self.agent_selection} is still playing, so it needs an action.")
        seat = self.game.round.turn
        self._follow(*apply(self.game, seat, MOVES[action], self.shuffle, self.max_rounds))

    def observe(self, agent: str) -> Observation:
        seat = self.possible_agents.index(agent)
        on_turn = seat == self.game.round.turn and not self.game.end_reason
        return encode(seat_view(self.game, seat), self._log, on_turn)

    def render(self) -> str | None:
        """Gives the table as text in the mode `ansi`, and prints it in the mode `human`."""
        if self.render_mode is None:
            logger.warn("Nothing is rendered without a render_mode: 'ansi' or 'human'.")
            return None
        text = describe(self.game, self.possible_agents)
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo asks whatever renders to define this."""

    def _follow(self, game: Game, events: Iterable[Event]) -> None:
        self.game = game
        self.agent_selection = self.possible_agents[game.round.turn]
        for event in events:
            if isinstance(event, Dealt):
                self._log.clear()
            elif isinstance(event, GameEnded):
                self._finish(event.winner)
            self._log.append(as_seen(event, None))
        if self.render_mode == "human":
            self.render()

    def _finish(self, winner: int | None) -> None:
        self.terminations = dict.fromkeys(self.agents, True)
        if winner is not None:
            self.rewards = dict.fromkeys(self.agents, -1 / (len(self.agents) - 1))
            self.rewards[self.agents[winner]] = 1.0
            self._accumulate_rewards()


def _action_space() -> spaces.Space[Any]:
    return spaces.Discrete(len(MOVES))


def _observation_space() -> spaces.Space[Any]:
    return spaces.Dict(
        observation=spaces.Box(0, 1, (SIZE,), np.float32),
        action_mask=spaces.Box(0, 1, (len(MOVES),), np.int8),
    )


def _require(name: str, value: int, least: int, most: int) -> None:
    if not isinstance(value, int | np.integer) or not least <= value <= most:
        raise ValueError(f"{name} must be a whole number from {least} to {most}, not {value!r}.")


def _checked(rules: Rules | str, players: int) -> Rules:
    if isinstance(rules, Rules):
        rules = json.dumps(rules._asdict())
    elif not isinstance(rules, str):
        raise ValueError(f"rules must be a Rules, or text such as 'family', not {rules!r}.")
    return parse_rules([rules], players)
