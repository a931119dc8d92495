"""One POST to a user's address, and what came of it."""

import asyncio
import ssl
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache
from itertools import chain, zip_longest
from typing import NamedTuple

import httpx
from django.conf import settings

from accounts.mail.authorities import tls_context
from accounts.notify import guard, outcomes

# Standard Webhooks asks for 15 to 30. A receiver keeps 15 even after three silent addresses.
TIMEOUT_SECONDS = 30
_CONNECT_SECONDS = 4


class OutgoingRequest(NamedTuple):
    url: str
    headers: dict[str, str]
    body: bytes


class Result(NamedTuple):
    """How a POST ended. `outcome` is in our own words: nothing that a receiver says is kept."""

    outcome: str
    status: int | None = None
    retry_after: float = 0

    @property
    def delivered(self) -> bool:
        return self.status is not None and httpx.codes.is_success(self.status)


async def post(outgoing: OutgoingRequest) -> Result:
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            return _read(await _reach(outgoing))
    except guard.BadAddress as refusal:
        return Result(str(refusal))
    except TimeoutError:
        return Result(outcomes.TIMED_OUT)
    except (httpx.ConnectError, httpx.ConnectTimeout) as error:
        if "CERTIFICATE_VERIFY_FAILED" in str(error):
            return Result(outcomes.BAD_CERTIFICATE)
        return Result(outcomes.NO_CONNECTION)
    except (httpx.TransportError, OSError):
        return Result(outcomes.CUT_OFF)


def seconds_until(retry_after: str, now: datetime) -> float:
    """The wait that a Retry-After header asks for, or 0."""
    with suppress(ValueError):
        return max(0, float(retry_after))
    with suppress(ValueError, OverflowError):
        moment = parsedate_to_datetime(retry_after)
        return max(0, (moment.replace(tzinfo=moment.tzinfo or UTC) - now).total_seconds())
    return 0


def alternating(addresses: list[guard.Address]) -> list[guard.Address]:
    """IPv6 and IPv4 by turns (RFC 8305), so a family that is cut off delays the other only once."""
    first = [each for each in addresses if each.version == addresses[0].version]
    other = [each for each in addresses if each.version != addresses[0].version]
    return [each for each in chain(*zip_longest(first, other)) if each is not None]


async def _reach(outgoing: OutgoingRequest) -> httpx.Response:
    url = guard.parse(outgoing.url)
    found = await asyncio.wrap_future(guard.look_up(url))
    *others, last = alternating(guard.permitted(url, found, settings.WEBHOOK_NETWORKS))
    for address in others:
        with suppress(httpx.ConnectError, httpx.ConnectTimeout):
            return await _send(outgoing, url, address)
    return await _send(outgoing, url, last)


async def _send(
    outgoing: OutgoingRequest, url: httpx.URL, address: guard.Address
) -> httpx.Response:
    """Connects to the very address that was checked, and reads no more than the reply's head."""
    request = httpx.Request(
        "POST",
        url.copy_with(host=str(address)),
        headers={"User-Agent": "CrazyEights"} | outgoing.headers | {"Host": url.netloc.decode()},
        content=outgoing.body,
        extensions={
            "sni_hostname": url.raw_host.decode(),
            "timeout": {"connect": _CONNECT_SECONDS},
        },
    )
    # A bare transport follows no redirect, uses no proxy and logs no URL, which may be a secret.
    # One for each request, since a shared connection would skip the next name's certificate.
    async with httpx.AsyncHTTPTransport(verify=_certificates()) as transport:
        response = await transport.handle_async_request(request)
        await response.aclose()
    return response


def _read(response: httpx.Response) -> Result:
    outcome = outcomes.REDIRECTED if response.is_redirect else outcomes.ANSWERED
    wait = seconds_until(response.headers.get("Retry-After", ""), datetime.now(UTC))
    return Result(outcome, response.status_code, wait)


@cache
def _certificates() -> ssl.SSLContext:
    return tls_context()
