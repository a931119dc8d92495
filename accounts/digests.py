"""Secrets that we hand out once and keep only as digests."""

import hashlib
import secrets


def new_secret() -> str:
    # Hex survives a double click and a mail reader's link finder, and never looks like a flag.
    return secrets.token_hex(24)


def digest(secret: str) -> str:
    """The secret's digest. A fast hash is enough: nobody can guess 192 random bits."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
