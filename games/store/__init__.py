"""The one place that loads a game, and the one that commits it."""
