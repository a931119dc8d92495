"""Accounts: who a player is, how they log in, their limits, and what is sent to them."""
