"""Finds the hard bot's weights. The server never runs this."""
