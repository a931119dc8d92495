"""Reads EMAIL_URL."""

import re
from contextlib import suppress
from typing import Any
from urllib.parse import quote

import environ
from django.core.exceptions import ImproperlyConfigured

# Up to the last "@", since a password is often pasted with its "/", "#", "?" or "@" as they are.
_LOGIN = re.compile(r"(?<=://).*(?=@)")
_INSECURE = re.compile(r"^smtp\+insecure:", re.IGNORECASE)
_TLS_PORT = 465


def settings_from(url: str) -> dict[str, Any]:
    """Django's settings for the mail server. A refusal never quotes the URL's password."""
    given: dict[str, Any] = {}
    url, insecure = _INSECURE.subn("smtp:", url)
    with suppress(ValueError, ImproperlyConfigured):
        escaped = _LOGIN.sub(lambda login: quote(login[0], safe=":%"), url, count=1)
        given = environ.Env.email_url_config(escaped)
    if "smtp" not in given.get("EMAIL_BACKEND", "") or not given.get("EMAIL_HOST"):
        raise ImproperlyConfigured(
            "EMAIL_URL must look like smtp://host:25, smtp+tls://user:password@host:587 "
            "or smtp+ssl://user:password@host:465."
        )
    # That port speaks TLS from the first byte, whatever the scheme says (RFC 8314).
    ssl = bool(given.get("EMAIL_USE_SSL")) or given["EMAIL_PORT"] == _TLS_PORT
    starttls = bool(given.get("EMAIL_USE_TLS")) and not ssl
    return {
        "EMAIL_BACKEND": "accounts.mail.backends.SmtpBackend",
        "EMAIL_HOST": given["EMAIL_HOST"],
        "EMAIL_PORT": given["EMAIL_PORT"] or (_TLS_PORT if ssl else 587 if starttls else 25),
        "EMAIL_HOST_USER": given["EMAIL_HOST_USER"] or "",
        "EMAIL_HOST_PASSWORD": given["EMAIL_HOST_PASSWORD"] or "",
        "EMAIL_USE_TLS": starttls,
        "EMAIL_USE_SSL": ssl,
        "EMAIL_LOGIN_WITHOUT_TLS": bool(insecure),
    }
