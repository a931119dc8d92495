"""Requests to the server. Every failure leaves here as a Trouble, and every text made safe."""

import json
import os
import re
import secrets
import ssl
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import httpx

from games.terminal.address import on_this_machine
from games.terminal.trouble import ApiError, Trouble, Unreachable
from games.terminal.words import printable

Json = dict[str, Any]
# Seconds between attempts. Together they outlast a restart of the server.
PAUSES = (0.3, 1.0, 2.0, 3.0, 4.0, 5.0)
# The server pings a quiet stream, so a longer silence means that the connection is dead.
_STREAM_TIMEOUT = httpx.Timeout(10, read=60)


def entropy() -> str:
    return secrets.token_hex(16)


def _languages() -> str:
    """The system's languages, read as gettext reads them, for the server's refusals."""
    variables = map(os.getenv, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    locales = next(filter(None, variables), "")
    return ", ".join(re.findall(r"(?:^|:)([a-z]{2,3})(?![a-z])", locales)) or "en"


def tls_context() -> ssl.SSLContext:
    """Trusts the public authorities and a club's own. httpx would take one or the other."""
    context = httpx.create_ssl_context(trust_env=False)
    file, folder = os.environ.get("SSL_CERT_FILE"), os.environ.get("SSL_CERT_DIR")
    if file or folder:
        context.load_verify_locations(file or None, folder or None)
    return context


class Api:
    def __init__(self, url: str, on_retry: Callable[[], None] = lambda: None) -> None:
        self.url = url
        self.token = ""
        self._on_retry = on_retry
        self._unanswered: dict[str, tuple[str, Json]] = {}
        try:
            self._http = httpx.Client(
                base_url=f"{url}/api/v1/",
                timeout=10,
                headers={"Accept-Language": _languages()},
                # No proxy stands between us and this machine, but SSL_CERT_FILE holds here too.
                trust_env=not on_this_machine(url),
                verify=url.startswith("https:") and tls_context(),
            )
        except (ImportError, OSError, ValueError, httpx.InvalidURL) as error:
            raise Trouble(f"Check your proxy and certificate settings: {error}") from None

    def get(self, path: str, **query: Any) -> Json:
        return self._send("GET", path, params={k: v for k, v in query.items() if v} or None)

    def pages(self, path: str, **query: Any) -> Iterator[Json]:
        """Pages through a list. It takes only `next`'s query, so no other host gets the token."""
        page = self.get(path, limit=100, **query)
        yield from page["results"]
        while page["next"]:
            page = self.get(path, **httpx.URL(page["next"]).params)
            yield from page["results"]

    def post(self, path: str, **body: Any) -> Json:
        """Posts in one attempt, with no idempotency key."""
        return self._send("POST", path, json=body)

    def put(self, path: str, **body: Any) -> Json:
        return self._send("PUT", path, json=body)

    def patch(self, path: str, **body: Any) -> Json:
        return self._send("PATCH", path, json=body)

    def delete(self, path: str) -> None:
        self._send("DELETE", path)

    def act(self, path: str, **body: Any) -> Json:
        """Posts with an idempotency key, so it takes effect once, however many attempts it needs.

        If none is answered the key is kept, so typing the command again is one more attempt.
        """
        request = path + json.dumps(body | {"entropy": None}, sort_keys=True)
        key, body = self._unanswered.pop(request, (secrets.token_hex(16), body))
        try:
            return self._insist(path, key, body)
        except Unreachable as error:
            self._unanswered = {request: (key, body)}
            raise Unreachable(f"{error} It is safe to try that again.") from None

    @contextmanager
    def stream(self, path: str, **query: Any) -> Iterator[Iterator[bytes]]:
        with (
            self._connected(),
            self._http.stream(
                "GET", path, params=query, headers=self._headers(), timeout=_STREAM_TIMEOUT
            ) as response,
        ):
            if not response.is_success:
                response.read()
                self._read(response)
            yield response.iter_bytes()

    def _insist(self, path: str, key: str, body: Json) -> Json:
        for attempt, pause in enumerate(PAUSES):
            try:
                return self._send("POST", path, key, json=body)
            except Unreachable:
                if attempt == 1:
                    self._on_retry()
                time.sleep(pause)
        return self._send("POST", path, key, json=body)

    def _send(self, method: str, path: str, key: str = "", **more: Any) -> Json:
        headers = self._headers() | ({"Idempotency-Key": key} if key else {})
        with self._connected():
            return self._read(self._http.request(method, path, headers=headers, **more))

    def _headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            yield
        except httpx.HTTPError as error:
            if "CERTIFICATE" in str(error):
                raise Unreachable(
                    f"The certificate of {self.url} cannot be trusted. If its club has an "
                    "authority of its own, name that one's file in SSL_CERT_FILE."
                ) from None
            if "SSL" in str(error):
                raise Unreachable(f"{self.url} does not speak HTTPS. Is it http://?") from None
            raise Unreachable(f"The server at {self.url} does not answer.") from None

    def _read(self, response: httpx.Response) -> Json:
        if response.is_server_error:
            raise Unreachable(f"The server at {self.url} is out of order just now.")
        if response.has_redirect_location:
            target = printable(response.headers["location"])
            raise Trouble(f"{self.url} redirects to {target}. If you trust that, give it as --url.")
        try:
            body = _made_safe(response.json()) if response.status_code != 204 else {}
        except (ValueError, RecursionError):
            body = None
        if isinstance(body, dict) and response.is_success:
            return body
        if isinstance(body, dict) and {"code", "detail"} <= body.keys():
            code, detail = str(body["code"]), str(body["detail"])
            raise ApiError(code, detail, body.get("errors"), bool(body.get("removed")))
        raise self.stranger()

    def stranger(self) -> Trouble:
        return Trouble(f"{self.url} answers, but not as a Crazy Eights server. Check the address.")


def _made_safe(value: Any) -> Any:
    """Makes all of a reply's text printable at once, so that no field can be forgotten."""
    if isinstance(value, dict):
        return {name: _made_safe(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_made_safe(item) for item in value]
    return printable(value) if isinstance(value, str) else value
