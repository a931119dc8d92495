"""What moderators tell a player, and what the player may answer."""
