"""Walks through the client's screens. Each `tour_` function in this folder is run as a test."""
