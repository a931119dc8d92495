"""What players set for themselves: preferences, time away and blocks."""
