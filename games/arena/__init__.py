"""`eights arena`: bots play each other in memory, and a user's function sees what the API shows."""
