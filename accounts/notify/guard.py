"""Which addresses the server may connect to on a user's word."""

import re
import socket
import threading
from collections.abc import Iterable
from concurrent.futures import Future
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

import httpx
from django.utils.translation import gettext as _

Address = IPv4Address | IPv6Address
Networks = Iterable[IPv4Network | IPv6Network]

# IANA's special-purpose registries, with multicast. Python's `is_global` passes several of these.
_SPECIAL = [
    ip_network(network)
    for network in (
        *("0.0.0.0/8", "10.0.0.0/8", "100.64.0.0/10", "127.0.0.0/8", "169.254.0.0/16"),
        *("172.16.0.0/12", "192.0.0.0/24", "192.0.2.0/24", "192.88.99.0/24", "192.168.0.0/16"),
        *("198.18.0.0/15", "198.51.100.0/24", "203.0.113.0/24", "224.0.0.0/3"),
        "168.63.129.16/32",  # Looks public, but on Azure it is the machine's own host.
        *("2001::/23", "2001:db8::/32", "2002::/16", "3fff::/20"),
    )
]
# All else in IPv6 is local, multicast, unassigned, or an IPv4 address in disguise.
_GLOBAL_UNICAST = ip_network("2000::/3")


class BadAddress(Exception):
    """Says, for the user, why nothing is sent to a URL."""


def is_public(address: Address) -> bool:
    if address.version == 6 and address not in _GLOBAL_UNICAST:
        return False
    return not any(address in network for network in _SPECIAL)


def parse(text: str) -> httpx.URL:
    """The URL without its fragment. Raises BadAddress."""
    with suppress(httpx.InvalidURL, UnicodeError):
        url = httpx.URL(text)
        if url.userinfo:
            raise BadAddress(_("Leave the name and password out. A secret can go in the path."))
        has_port = url.port is None or 0 < url.port < 65536
        has_host = url.host and re.fullmatch(rb"[\w.:-]+", url.raw_host)
        if url.scheme in ("https", "http") and has_host and has_port:
            return url.copy_with(fragment=None)
    raise BadAddress(_("Write a whole address, like https://example.org/hook."))


def permitted(url: httpx.URL, found: Iterable[Address], networks: Networks) -> list[Address]:
    """The addresses found for a URL that may be connected to. Raises BadAddress if none."""
    found, networks = list(found), list(networks)
    allowed = [
        address
        for address in found
        if any(address in network for network in networks)
        or (url.scheme == "https" and is_public(address))
    ]
    if allowed:
        return allowed
    if any(map(is_public, found)):
        raise BadAddress(_("Use https."))
    # The same for a name that is private as for none, so that nobody can list the private ones.
    raise BadAddress(
        _(
            "No public address was found for that host. Check its spelling, "
            "or ask the operator to allow its network."
        )
    )


def look_up(url: httpx.URL) -> Future[list[Address]]:
    """The host's addresses, or none. A look-up cannot be cut short, so each has its own thread."""
    answer: Future[list[Address]] = Future()
    answer.set_running_or_notify_cancel()

    def ask() -> None:
        try:
            found = socket.getaddrinfo(url.raw_host, None, type=socket.SOCK_STREAM)
        except OSError:
            found = []
        answer.set_result([ip_address(entry[4][0]) for entry in found])

    threading.Thread(target=ask, name="look-up", daemon=True).start()
    return answer
