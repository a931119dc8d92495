"""What the provider says of a person, and the names that an account takes from that."""

import re
import unicodedata
from contextlib import suppress
from typing import Any, NamedTuple

from accounts.mail import addresses
from accounts.profile import display_names
from config.api.problems import Problem

# Leaves room for the number that tells namesakes apart.
_LONGEST_STEM = 23


class Person(NamedTuple):
    issuer: str
    subject: str
    claims: dict[str, Any]

    @property
    def email(self) -> str:
        """The address, if the provider has verified it."""
        with suppress(Problem):
            return addresses.clean(self._text("email")) if self._verified == "true" else ""
        return ""

    @property
    def display_name(self) -> str:
        with suppress(Problem):
            return display_names.clean(self._public("name"))
        return ""

    @property
    def username(self) -> str:
        """The name that the account would like, which may be taken."""
        for claim in ("preferred_username", "name"):
            plain = unicodedata.normalize("NFKD", self._public(claim)).encode("ascii", "ignore")
            stem = re.sub(r"\W+", "-", plain.decode())[:_LONGEST_STEM].strip("-")
            if len(stem) >= 3:
                return stem
        return ""

    def is_within(self, domains: frozenset[str]) -> bool:
        """`*` also takes those of whose address the provider says nothing, as Microsoft does."""
        if "*" in domains:
            return self._verified != "false"
        return self.email.rpartition("@")[2] in domains

    @property
    def _verified(self) -> str:
        # Some providers send it as a string.
        return str(self.claims.get("email_verified")).lower()

    def _text(self, claim: str) -> str:
        value = self.claims.get(claim)
        return value[:300] if isinstance(value, str) else ""

    def _public(self, claim: str) -> str:
        """A name that other players may see. Some providers fill it with the e-mail address."""
        return "" if "@" in (text := self._text(claim)) else text
