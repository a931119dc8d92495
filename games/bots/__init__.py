"""Bots turn what one seat may see into a move. They are never given the whole game."""
