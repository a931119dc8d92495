"""Reads the settings of the OpenID Connect provider: see docs/sign-in.md."""

import re
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

import idna
from django.core.exceptions import ImproperlyConfigured

from config import environment as env

DISCOVERY_PATH = "/.well-known/openid-configuration"
_REQUIRED = ("EIGHTS_OIDC_ISSUER", "EIGHTS_OIDC_CLIENT_ID", "EIGHTS_OIDC_CLIENT_SECRET")


class Provider(NamedTuple):
    issuer: str  # With no slash at its end.
    client_id: str
    client_secret: str
    name: str
    domains: frozenset[str]


def from_environment() -> Provider | None:
    issuer, client_id, secret = given = [env.text(name) for name in _REQUIRED]
    name, domains = env.text("EIGHTS_OIDC_NAME"), env.words("EIGHTS_OIDC_DOMAINS")
    if not any([*given, name, domains]):
        return None
    if lacking := [variable for variable, value in zip(_REQUIRED, given, strict=True) if not value]:
        raise ImproperlyConfigured(
            f"Signing in with a provider needs {' and '.join(lacking)}. "
            "To do without, unset every EIGHTS_OIDC_ variable."
        )
    issuer = issuer.rstrip("/").removesuffix(DISCOVERY_PATH)
    if not is_secure(issuer) or re.search(r"[?#\s]", issuer):
        raise ImproperlyConfigured(
            f"EIGHTS_OIDC_ISSUER is {issuer!r}. Write it like https://login.example.org/realms/"
            "staff. Plain http is only for this machine."
        )
    name = name or urlsplit(issuer).netloc
    return Provider(issuer, client_id, secret, name, frozenset(map(_domain, domains)))


def is_secure(url: str) -> bool:
    """Whether a secret may be sent to this address."""
    with suppress(ValueError):
        parts = urlsplit(url)
        private = parts.scheme == "https" or (parts.scheme == "http" and env.is_loopback(parts))
        return private and bool(parts.hostname) and parts.port != 0
    return False


def _domain(word: str) -> str:
    """The domain as a cleaned e-mail address has it."""
    with suppress(UnicodeError):
        return word if word == "*" else idna.encode(word.removeprefix("@"), uts46=True).decode()
    raise ImproperlyConfigured(
        f"EIGHTS_OIDC_DOMAINS has {word!r}. List whole domains such as example.org, or write *."
    )
