"""Stored values and a viewer in, a reply out. Replies are built from named fields, never by
deleting from the full state."""
