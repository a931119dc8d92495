"""One visit to the provider, kept in a cookie so that only the browser that began it can end it."""

import re
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from accounts.digests import digest, new_secret

LIFETIME = timedelta(minutes=15)
_LINKING = "linking"
_FORM = re.compile(rf"([0-9a-f]{{48}})\.({_LINKING}|[0-9a-f]{{48}}|)")


class Attempt(NamedTuple):
    """The state, nonce and PKCE verifier all follow from `secret`, so any server can check them."""

    secret: str
    linking: bool = False
    invitation: str = ""

    @property
    def state(self) -> str:
        return digest(f"state {self.secret}")

    @property
    def nonce(self) -> str:
        return digest(f"nonce {self.secret}")

    @property
    def verifier(self) -> str:
        return digest(f"verifier {self.secret}")


def begin(*, linking: bool = False, invitation: str = "") -> Attempt:
    return Attempt(new_secret(), linking, invitation)


def read(request: HttpRequest) -> Attempt | None:
    if not (found := _FORM.fullmatch(request.COOKIES.get(_cookie(), ""))):
        return None
    secret, purpose = found.groups()
    return Attempt(secret, True) if purpose == _LINKING else Attempt(secret, False, purpose)


def keep(response: HttpResponse, attempt: Attempt) -> None:
    response.set_cookie(
        _cookie(),
        f"{attempt.secret}.{_LINKING if attempt.linking else attempt.invitation}",
        max_age=LIFETIME,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",  # A strict one would not come along on the way back from the provider.
    )


def drop(response: HttpResponse) -> None:
    response.delete_cookie(_cookie(), samesite="Lax")


def _cookie() -> str:
    # With the prefix, no other site of the same domain can plant an attempt of its own.
    return "__Host-eights_sign_in" if settings.SESSION_COOKIE_SECURE else "eights_sign_in"
