"""Web Push: a message encrypted for one browser (RFC 8291), and signed by the server (RFC 8292)."""

import time
from email.utils import parseaddr
from functools import lru_cache

import http_ece
import httpx
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from py_vapid import Vapid, jwt

from accounts.digests import digest
from accounts.mail.mime import Message
from accounts.models.receiver import PushKey, Receiver
from accounts.notify.http import OutgoingRequest
from config.api.endpoint import to_json

_HOUR = 3600
# How long the push service keeps a message for a phone that is off. It outlasts the longest
# turn, and is the most that Google's service takes.
_KEEP_SECONDS = 28 * 24 * _HOUR


def public_key() -> str:
    """What a browser subscribes with, as its `applicationServerKey`."""
    return _public_half(Vapid.from_pem(_private_key()))


def is_browser_key(text: str) -> bool:
    try:
        point = urlsafe_base64_decode(text)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return False
    return len(point) == 65


def is_browser_secret(text: str) -> bool:
    try:
        return len(urlsafe_base64_decode(text)) == 16
    except ValueError:
        return False


def pack(receiver: Receiver, brief: Message) -> OutgoingRequest:
    url = brief.url or f"{settings.PUBLIC_URL}/"
    body = http_ece.encrypt(
        to_json({"title": brief.subject[:200], "body": brief.body, "url": url}),
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=urlsafe_base64_decode(receiver.public_key),
        auth_secret=urlsafe_base64_decode(receiver.secret),
    )
    service = httpx.URL(receiver.url)
    audience = f"{service.scheme}://{service.netloc.decode()}"
    headers = {
        "Authorization": _authorization(_private_key(), audience, int(time.time()) // _HOUR),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(_KEEP_SECONDS),
        # Or a sleeping Android phone would hold it back, while the turn's clock runs.
        "Urgency": "high",
        # A newer message about a game replaces one that is still waiting for the phone.
        "Topic": digest(f"{receiver.secret} {url}")[:32],
    }
    return OutgoingRequest(receiver.url, headers, body)


def _private_key() -> bytes:
    """The key that signs pushes, made on first use and stored so that all servers share it."""
    return PushKey.objects.get_or_create(pk=1, defaults={"pem": _new_key})[0].pem.encode()


def _new_key() -> str:
    return str(Vapid(ec.generate_private_key(ec.SECP256R1())).private_pem().decode())


def _public_half(key: Vapid) -> str:
    point = key.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


@lru_cache(maxsize=64)
def _authorization(pem: bytes, audience: str, hour: int) -> str:
    """The signed header for a push service. Apple asks that it be renewed at most hourly."""
    key, contact = Vapid.from_pem(pem), parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    claims = {"aud": audience, "exp": (hour + 12) * _HOUR, "sub": f"mailto:{contact}"}
    # `Vapid.sign` refuses an audience or a contact whose host is an IP address.
    return f"vapid t={jwt.sign(claims, key.private_key)},k={_public_half(key)}"
