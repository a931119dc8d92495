"""Learning from a game: its review, a hint, and the same deals again."""
