"""The routes for reading a game, moving in it, and going away."""
