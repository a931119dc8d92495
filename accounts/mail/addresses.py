"""E-mail addresses as people type them."""

import re
from contextlib import suppress

import idna
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from config.api.problems import invalid

MAX_LENGTH = 254
# Narrower than the RFC: quotes, encoded words and relay routes are ways to spell one inbox as
# many, and an address literal would aim the mail server at a host of the user's choosing.
_PLAIN = re.compile(r"[\w.'&#$*/=^~+-]+@[a-z0-9.-]+", re.ASCII)


def clean(text: str) -> str:
    """The address in ASCII with a lower-case domain, or empty if `text` is."""
    if not (text := text.strip()):
        return ""
    local, _at, domain = text.rpartition("@")
    with suppress(UnicodeError, ValidationError):
        # Not the standard library's codec, which makes another domain of one with "ß" or "ς".
        domain = domain if domain.isascii() else idna.encode(domain, uts46=True).decode()
        email = f"{local}@{domain.lower()}"
        if len(email) <= MAX_LENGTH and _PLAIN.fullmatch(email):
            validate_email(email)
            return email
    raise invalid("email", _("Write an address like ana@example.org."))


def inbox(email: str) -> str:
    """One key for all the spellings that mail providers commonly deliver to one inbox."""
    local, _at, domain = email.lower().rpartition("@")
    return f"{local.partition('+')[0].replace('.', '')}@{domain}"
