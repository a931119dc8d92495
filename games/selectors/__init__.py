"""Reads, each aware of who is asking."""
