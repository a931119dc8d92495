"""Checking stored games against their logs, and repairing them."""
