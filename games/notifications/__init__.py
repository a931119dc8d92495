"""Notifying players of what has happened in their games, and of what waits for them."""
