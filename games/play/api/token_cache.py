"""Spares a write the look-up of its token, by having its commit check the token instead."""

import logging
import time
from typing import Any, NamedTuple

from django.core.exceptions import SynchronousOnlyOperation
from prometheus_client import Counter
from rest_framework.exceptions import APIException
from rest_framework.request import Request

from accounts.api.base import AccountView
from accounts.auth.scopes import Credential
from accounts.auth.tokens import Claim
from accounts.digests import digest
from accounts.models import User
from config.api.endpoint import reply
from config.api.fast_path import on_the_loop, require_a_thread
from config.api.problems import Problem

MAX_TOKENS = 1200
# A token is looked up this often all the same, which records its use.
CACHE_SECONDS = 60
FAULTS = Counter("eights_fast_path_faults", "Moves that a bug sent from the fast path to a thread.")

logger = logging.getLogger(__name__)


class _Cached(NamedTuple):
    user: User
    credential: Credential
    until: float


_cache: dict[str, _Cached] = {}  # By the token's digest.


class TokenCacheView(AccountView):
    """Takes a token that it has seen lately on trust, and of its account only the id.

    The handler must make its write depend on `claim`, or else call `check_token` before it does
    or says anything. A refusal is sent only after that check.
    """

    claim: Claim | None = None  # Until the token has been checked.

    def perform_authentication(self, request: Request) -> None:
        scheme, _, secret = request._request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        self._digest = digest(secret)
        cached = _cache.get(self._digest)
        if cached and scheme == "Bearer" and cached.until > time.monotonic():
            request.user, request.auth = cached.user, cached.credential
            self.claim = Claim(self._digest, cached.user.pk)
        else:
            self._look_up()

    def check_token(self) -> None:
        """Looks up a token that was taken on trust, and refuses it as any other route would."""
        require_a_thread(self.request._request)
        if self.claim:
            self.claim = None
            self._look_up()

    def handle_exception(self, exc: Exception) -> Any:
        if on_the_loop(self.request._request):
            if not isinstance(exc, Problem | APIException | SynchronousOnlyOperation):
                logger.error("The fast path failed. Trying again in a thread.", exc_info=exc)
                FAULTS.inc()
            return reply()  # It is not sent: the view is asked again in a thread.
        try:
            self.check_token()
        except Exception as refusal:
            exc = refusal
        return super().handle_exception(exc)

    def _look_up(self) -> None:
        require_a_thread(self.request._request)
        _cache.pop(self._digest, None)
        [authenticator] = self.get_authenticators()
        found: Any = authenticator.authenticate(self.request)
        self.request.user, self.request.auth = user, credential = found
        if len(_cache) >= MAX_TOKENS:
            _cache.clear()
        _cache[self._digest] = _Cached(user, credential, time.monotonic() + CACHE_SECONDS)
