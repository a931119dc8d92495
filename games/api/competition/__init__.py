"""Finding a game, ratings over time, and sharing what has been played."""
