"""Chat at the table, and how far each player has read."""
