"""One outbox, and the channels that its notices leave by.

The modules that send (`courier`, `deliveries`, `formats`, `guard`, `push` and `wire`) need httpx
and cryptography. The others import them on first use, which spares every process's start.
"""
