"""The routes for profiles, the leaderboard and ratings over time."""
