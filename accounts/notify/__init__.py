"""Webhooks and push: the addresses that an account gives, and sending to them.

The modules that send (`sender`, `deliveries`, `formats`, `guard`, `push` and `http`) need httpx
and cryptography. The others import them on first use, which spares every process's start.
"""
