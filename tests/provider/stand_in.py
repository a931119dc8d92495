"""A small OpenID Connect provider on loopback, which misbehaves when a test tells it to."""

import json
import secrets
import threading
import time
from base64 import b64decode, urlsafe_b64encode
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit

from joserfc import jws, jwt
from joserfc.jwk import RSAKey

CLIENT_ID, CLIENT_SECRET = "eights", "a secret: 100% +odd"
DISCOVERY = "/.well-known/openid-configuration"


@cache
def key(name="first"):
    return RSAKey.generate_key(2048, {"kid": name})


def signed(claims, by=None, **header):
    by = by or key()
    lenient = jws.JWSRegistry(strict_check_header=False)
    return jwt.encode({"alg": "RS256", "kid": by.kid} | header, claims, by, registry=lenient)


class StandIn(ThreadingHTTPServer):
    """`replies` maps a path to the (status, body) that it gives in place of the right one."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.issuer = f"http://127.0.0.1:{self.server_port}"
        self.about = {"issuer": self.issuer, "jwks_uri": f"{self.issuer}/jwks"}
        for name in ("authorization", "token", "userinfo"):
            self.about[f"{name}_endpoint"] = f"{self.issuer}/{name}"
        self.key, self.sign, self.user_info = key(), signed, {}
        self.replies, self.calls, self._grants, self._subjects = {}, [], {}, {}
        self.awake = threading.Event()
        self.awake.set()

    def approve(self, url, **claims):
        """Stands for signing in at that address. Gives the query that the browser comes back with.

        A claim that is None is left out of the ID token.
        """
        assert url.startswith(f"{self.issuer}/authorization?"), url
        asked, now = dict(parse_qsl(urlsplit(url).query)), int(time.time())
        usual = {"iss": self.issuer, "aud": asked["client_id"], "nonce": asked["nonce"]}
        claims = usual | {"sub": "1", "iat": now, "exp": now + 300} | claims
        code = secrets.token_hex(8)
        self._grants[code] = asked, {k: value for k, value in claims.items() if value is not None}
        return {"code": code, "state": asked["state"], "session_state": "not in the standard"}

    def answer(self, path, authorization, form):
        self.calls.append(path)
        self.awake.wait()
        if path in self.replies:
            return self.replies[path]
        if path == "/token":
            return self._redeem(authorization, form)
        if path == "/userinfo":
            return 200, {"sub": self._subjects[authorization]} | self.user_info
        return 200, {DISCOVERY: self.about, "/jwks": {"keys": [self.key.as_dict()]}}[path]

    def _redeem(self, authorization, form):
        login = [form.get("client_id"), form.get("client_secret")]
        if "token_endpoint_auth_methods_supported" not in self.about:
            login = list(map(unquote, b64decode(authorization[6:]).decode().split(":")))
        if login != [CLIENT_ID, CLIENT_SECRET]:
            return 401, {"error": "invalid_client"}
        asked, claims = self._grants.pop(form["code"], ({}, {}))
        challenge = urlsafe_b64encode(sha256(form["code_verifier"].encode()).digest()).decode()
        proof = {"code_challenge": challenge.rstrip("="), "redirect_uri": form["redirect_uri"]}
        if not proof.items() <= asked.items():
            return 400, {"error": "invalid_grant"}
        self._subjects[f"Bearer {form['code']}"] = claims.get("sub")
        return 200, {"access_token": form["code"], "id_token": self.sign(claims)}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"] or 0)).decode()))
        status, body = self.server.answer(self.path, self.headers["Authorization"], form)
        with suppress(ConnectionError):
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    do_POST = do_GET

    def log_message(self, *_):
        pass


@contextmanager
def running():
    with StandIn() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.awake.set()
            server.shutdown()
