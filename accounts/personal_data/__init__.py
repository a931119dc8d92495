"""Exporting an account's data, and erasing it."""
