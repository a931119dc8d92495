"""Signing in through one OpenID Connect provider.

`client` needs httpx and cryptography. It is imported on first use, which spares every process's
start.
"""
