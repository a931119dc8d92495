import numpy as np


def turns(table):
    """Each agent on turn with its observation, until the game is over."""
    while not table.terminations[table.agent_selection]:
        yield table.agent_selection, table.last()[0]


def any_action(seen, rng, draws=0.2):
    """Mostly a play, so that rounds end."""
    *plays, draw_or_pass = np.flatnonzero(seen["action_mask"])
    return rng.choice(plays) if plays and rng.random() > draws else draw_or_pass


def same(one, other):
    return all(np.array_equal(one[key], other[key]) for key in ("observation", "action_mask"))
