"""Telling players what has happened in their games, and what waits for them."""
