"""The web client, and the views that serve it."""
