"""Deleting old games, which happens only when the operator asks."""
