"""Announcements on the board of a tournament or a club."""
