"""Clubs: private groups with their own tables, tournaments, announcements and standings."""
