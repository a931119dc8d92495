"""Proving who one is: passwords, tokens and their scopes, and the second factor."""
