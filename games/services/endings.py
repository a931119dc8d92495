"""What else happens when a game ends, in the commit that ends it."""

from collections.abc import Callable

from games.store.table import Table

Effect = Callable[[Table], None]

# In the order of registration, which is therefore the order in which they take their locks.
effects: list[Effect] = []


def on_game_end(effect: Effect) -> Effect:
    """Registers an effect for finished and aborted games. One that raises undoes the commit."""
    effects.append(effect)
    return effect
