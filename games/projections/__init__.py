"""Replies for a viewer, built from named fields and never by deleting from the full state."""
