"""Crazy Eights: the rules, the stored games, and a folder for each feature."""
