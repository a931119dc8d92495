"""The calls to the provider, and the checks of its ID token.

Nothing of the provider's is cached, so a new key works at once, and no browser is sent to a
provider that is down.
"""

import time
from base64 import urlsafe_b64encode
from functools import cache
from hashlib import sha256
from typing import Any
from urllib.parse import quote

import httpx
import orjson
from joserfc import jws, jwt
from joserfc.errors import ExpiredTokenError, InvalidClaimError, JoseError, MissingClaimError
from joserfc.jwk import KeySet

from accounts.mail.authorities import tls_context
from accounts.provider.attempts import Attempt
from accounts.provider.failures import Failed, Reason
from accounts.provider.people import Person
from config import oidc
from config.db.postgres import pool

TIMEOUT_SECONDS = 5.0
_MOST_BYTES = 1 << 20
_CLOCK_SKEW_SECONDS = 60
# Only those with a public key, so never `none`.
_ALGORITHMS = [f"{family}{bits}" for family in ("RS", "PS", "ES") for bits in (256, 384, 512)]
_WRONG_CLAIMS = {"aud": Reason.WRONG_AUDIENCE, "nonce": Reason.WRONG_NONCE}
_tls = cache(tls_context)
Json = dict[str, Any]


def authorization_url(provider: oidc.Provider, attempt: Attempt, back_to: str) -> str:
    """Where a browser goes to sign in."""
    challenge = urlsafe_b64encode(sha256(attempt.verifier.encode()).digest()).rstrip(b"=")
    query = {
        "response_type": "code",
        "scope": "openid email profile",
        "client_id": provider.client_id,
        "redirect_uri": back_to,
        "state": attempt.state,
        "nonce": attempt.nonce,
        "code_challenge": challenge.decode(),
        "code_challenge_method": "S256",
    }
    with _connect() as http:
        page = _endpoint(_discover(http, provider), "authorization_endpoint")
    return str(page.copy_merge_params(query))


def identify(provider: oidc.Provider, attempt: Attempt, code: str, back_to: str) -> Person:
    """Spends the code that a browser came back with, and gives whom the provider vouches for."""
    with _connect() as http:
        about = _discover(http, provider)
        grant = {"code": code, "redirect_uri": back_to, "code_verifier": attempt.verifier}
        tokens = _redeem(http, provider, about, grant)
        keys = _fetch(http, "GET", _endpoint(about, "jwks_uri"))
        claims = _signed_claims(tokens.get("id_token"), keys)
        _check(claims, about["issuer"], provider.client_id, attempt.nonce)
        # Some providers give the address and the names only there.
        if "email" not in claims and "userinfo_endpoint" in about:
            claims |= _user_info(http, about, tokens, claims["sub"])
    return Person(provider.issuer, claims["sub"], claims)


def _connect() -> httpx.Client:
    pool.give_back()  # The wait may be long, and moves need the database's connections.
    headers = {"Accept": "application/json", "Accept-Encoding": "identity"}
    return httpx.Client(verify=_tls(), timeout=TIMEOUT_SECONDS, headers=headers)


def _discover(http: httpx.Client, provider: oidc.Provider) -> Json:
    about = _fetch(http, "GET", provider.issuer + oidc.DISCOVERY_PATH)
    if str(issuer := about.get("issuer")).rstrip("/") != provider.issuer:
        raise Failed(Reason.MISCONFIGURED, f"Its issuer is {issuer!a}, not EIGHTS_OIDC_ISSUER.")
    return about


def _endpoint(about: Json, name: str) -> httpx.URL:
    url = str(about.get(name))
    if not (url.isprintable() and oidc.is_secure(url)):
        raise Failed(Reason.MISCONFIGURED, f"Its {name} is {url!a}, which is no https address.")
    return httpx.URL(url)


def _redeem(http: httpx.Client, provider: oidc.Provider, about: Json, grant: Json) -> Json:
    url, form = _endpoint(about, "token_endpoint"), grant | {"grant_type": "authorization_code"}
    methods = about.get("token_endpoint_auth_methods_supported") or ["client_secret_basic"]
    if "client_secret_basic" in methods:
        # OAuth escapes both before they are joined.
        login = quote(provider.client_id, safe=""), quote(provider.client_secret, safe="")
        return _fetch(http, "POST", url, data=form, auth=login)
    form |= {"client_id": provider.client_id, "client_secret": provider.client_secret}
    return _fetch(http, "POST", url, data=form)


def _signed_claims(id_token: Any, keys: Any) -> Json:
    # Providers add headers of their own, which the library would refuse.
    rules = jws.JWSRegistry(algorithms=_ALGORITHMS, strict_check_header=False)
    rules.max_header_length = _MOST_BYTES  # Some put their certificates there.
    try:
        return jwt.decode(id_token or "", KeySet.import_key_set(keys), registry=rules).claims
    except (JoseError, ValueError, TypeError, KeyError) as error:
        raise Failed(Reason.BAD_TOKEN, f"Its ID token cannot be verified: {error!a}") from None


def _check(claims: Json, issuer: str, client_id: str, nonce: str) -> None:
    expected = jwt.JWTClaimsRegistry(
        leeway=_CLOCK_SKEW_SECONDS,
        iss={"essential": True, "value": issuer},
        aud={"essential": True, "value": client_id},
        nonce={"essential": True, "value": nonce},
        sub={"essential": True},
        exp={"essential": True},
    )
    try:
        expected.validate(claims)
    except ExpiredTokenError:
        raise Failed(Reason.EXPIRED_TOKEN, "Its ID token has expired. Check both clocks.") from None
    except (InvalidClaimError, MissingClaimError) as error:
        reason = _WRONG_CLAIMS.get(error.claim, Reason.BAD_TOKEN)
        raise Failed(reason, f"Its ID token has a wrong or missing {error.claim}.") from None
    if claims.get("azp", client_id) != client_id:
        raise Failed(Reason.WRONG_AUDIENCE, "Its ID token was issued to another client.")
    if len(claims["sub"]) > 255 or not claims["sub"].isprintable():
        raise Failed(Reason.BAD_TOKEN, "Its ID token's sub is too long, or is not plain text.")


def _user_info(http: httpx.Client, about: Json, tokens: Json, subject: str) -> Json:
    bearer = {"Authorization": f"Bearer {tokens.get('access_token')}".encode()}
    info = _fetch(http, "GET", _endpoint(about, "userinfo_endpoint"), headers=bearer)
    if info.get("sub") != subject:
        raise Failed(Reason.BAD_TOKEN, "Its userinfo is about another subject than its ID token.")
    return {"email_verified": None} | info  # The token's word was not about this address.


def _fetch(http: httpx.Client, method: str, url: httpx.URL | str, **parts: Any) -> Json:
    try:
        with http.stream(method, url, **parts) as response:
            body = _read(response)
    except httpx.HTTPError as error:
        raise Failed(Reason.UNREACHABLE, f"{url} failed with {error!a}.") from None
    if response.is_success and body is not None:
        return body
    refusal = (body or {}).get("error")
    said = f"the error {refusal!a}" if refusal else "no usable JSON"
    cause = f"{url} gave status {response.status_code} and {said}."
    if response.is_server_error or response.status_code == httpx.codes.TOO_MANY_REQUESTS:
        raise Failed(Reason.UNREACHABLE, cause)
    raise Failed(Reason.INTERRUPTED if refusal == "invalid_grant" else Reason.MISCONFIGURED, cause)


def _read(response: httpx.Response) -> Json | None:
    """The body, if it is a JSON object of a sensible size."""
    body, deadline = bytearray(), time.monotonic() + TIMEOUT_SECONDS
    for chunk in response.iter_bytes():
        body += chunk
        if time.monotonic() > deadline:
            raise httpx.ReadTimeout("The body comes too slowly.")
        if len(body) > _MOST_BYTES:
            return None
    try:
        parsed = orjson.loads(body)
    except orjson.JSONDecodeError:
        return None
    return parsed if isinstance(parsed, dict) else None
