"""The routes for past games."""
