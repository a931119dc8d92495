"""Decides which threads a request waits for, so that no kind of work and no caller has them all."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property, partial

from django.conf import settings
from django.urls import URLPattern, URLResolver, get_resolver

from config.api.endpoint import ACCOUNT, declared
from config.db.thread_pool import ThreadPool
from config.languages import negotiation
from config.server import time_limit
from config.server.bridge import Answer, Environ, route_of

THREADS = 4
SLOW_THREADS = 2
PROVIDER_THREADS = 4
# A queued request takes this much of a thread pool's capacity, in bytes, besides its body.
REQUEST_BYTES = 4096
MAX_KNOWN_TOKENS = 20_000
_ONLY_A_LANGUAGE = re.compile(f"{negotiation.COOKIE}=[^;]*")


class Dispatcher:
    def __init__(self) -> None:
        self._main = ThreadPool("request", THREADS, capacity=4096 * REQUEST_BYTES)
        # A hash takes as long as twenty moves, so hashes queue apart and yield the processor.
        self._passwords = ThreadPool("password", 1, capacity=64 * REQUEST_BYTES, niceness=5)
        hashing = [settings.PASSWORD_ROUTES, *_hashing_routes(get_resolver().url_patterns)]
        self._hashes = re.compile("|".join(hashing)).fullmatch
        self._is_slow = re.compile(settings.SLOW_ROUTES).fullmatch
        self._asks_provider = re.compile(settings.PROVIDER_ROUTES).fullmatch
        # Whose each token was when it was last seen. This shares out threads, and admits nobody.
        self._accounts: dict[int, Hashable] = {}

    @cached_property
    def _slow(self) -> ThreadPool:
        return ThreadPool("slow", SLOW_THREADS, capacity=256 * REQUEST_BYTES)

    @cached_property
    def _provider(self) -> ThreadPool:
        """The threads that call the sign-in provider, which most servers never need."""
        return ThreadPool("provider", PROVIDER_THREADS, capacity=256 * REQUEST_BYTES)

    async def run(self, environ: Environ, ask: Callable[[], Answer], body_bytes: int) -> Answer:
        route = route_of(environ)
        threads, size = self._main, REQUEST_BYTES + body_bytes
        if self._hashes(route):
            return await self._passwords.run(ask, size)
        if settings.OIDC and self._asks_provider(route):
            return await self._provider.run(ask, size)
        credential = environ.get("HTTP_AUTHORIZATION") or _telling_cookies(environ)
        if self._is_slow(route):  # Here all without a credential are one caller.
            threads, ask = self._slow, partial(time_limit.within_the_limit, ask)
        elif not credential:
            return await threads.run(ask, size)
        token = hash(credential)
        caller: Hashable = self._accounts.get(token) or (token,)
        answer = await threads.run_for(caller, ask, size)
        if (account := environ.get(ACCOUNT)) and account != caller:
            if len(self._accounts) >= MAX_KNOWN_TOKENS:
                self._accounts.clear()
            self._accounts[token] = account
        return answer


def _telling_cookies(environ: Environ) -> str | None:
    """The cookies, unless they are the same for all who chose one language."""
    cookies: str = environ.get("HTTP_COOKIE", "")
    return None if not cookies or _ONLY_A_LANGUAGE.fullmatch(cookies) else cookies


def _hashing_routes(patterns: Iterable[URLPattern | URLResolver], above: str = "") -> Iterator[str]:
    """A regular expression of "METHOD /path" for each endpoint declared with `hashes`."""
    for each in patterns:
        path = above + str(each.pattern)
        if isinstance(each, URLResolver):
            yield from _hashing_routes(each.url_patterns, path)
        elif view := getattr(each.callback, "view_class", None):
            shape = re.sub("<.+?>", "[^/]+", re.escape(path.removesuffix("/")))
            for method in view.http_method_names:
                if declared(getattr(view, method, None)).hashes:
                    yield f"{method.upper()} /{shape}/?"
