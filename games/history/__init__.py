"""Past games: a player's list, replays, records, shared links and the CSV file."""
