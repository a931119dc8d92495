"""The check on outgoing addresses, as pure functions. Nothing here looks up or connects."""

from datetime import UTC, datetime
from ipaddress import ip_address, ip_network

import pytest

from accounts.notify import guard, http

NOT_PUBLIC = """
    0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 100.127.255.255 127.0.0.1 127.255.0.1 168.63.129.16
    169.254.169.254 172.16.0.1 172.31.255.255 192.0.0.8 192.0.2.1 192.88.99.1 192.168.1.1
    198.18.0.1 198.19.255.255 198.51.100.1 203.0.113.1 224.0.0.1 239.255.255.250 240.0.0.1
    255.255.255.255 :: ::1 ::127.0.0.1 ::ffff:127.0.0.1 ::ffff:8.8.8.8 64:ff9b::a00:1 64:ff9b:1::1
    100::1 2001::1 2001:db8::1 2002:7f00:1:: 3fff::1 5f00::1 fc00::1 fd00:ec2::254 fe80::1
    fe80::1%eth0 fec0::1 ff02::1 ff0e::1
"""
PUBLIC = "1.1.1.1 9.255.255.255 100.128.0.1 172.32.0.1 223.255.255.1 2606:4700::1111 2001:4860::1"


def permitted(url, found, networks=""):
    addresses = guard.permitted(
        guard.parse(url), map(ip_address, found.split()), map(ip_network, networks.split())
    )
    return " ".join(map(str, addresses))


def test_which_addresses_are_public():
    every = f"{NOT_PUBLIC} {PUBLIC}".split()
    assert [text for text in every if guard.is_public(ip_address(text))] == PUBLIC.split()


def test_only_the_permitted_addresses_of_a_name_are_used():
    assert permitted("https://a.test", "10.0.0.1 1.1.1.1 ::1") == "1.1.1.1"
    assert permitted("http://a.test", "10.0.0.1 1.1.1.1 10.1.0.1", "10.0.0.0/16") == "10.0.0.1"


@pytest.mark.parametrize(
    ("url", "found", "networks", "why"),
    [
        ("http://a.test", "1.1.1.1", "", "Use https"),
        ("https://a.test", "", "", "No public address"),
        ("https://a.test", "10.0.0.1", "127.0.0.0/8", "No public address"),
        ("https://a.test", "::ffff:10.0.0.1", "10.0.0.0/8", "No public address"),
        ("https://ana:secret@a.test", "1.1.1.1", "", "name and password"),
    ],
)
def test_refusals(url, found, networks, why):
    with pytest.raises(guard.BadAddress, match=why):
        permitted(url, found, networks)


def test_what_is_no_web_address():
    for text in (
        *("a.test/x", "//a.test", "https://", "ftp://a.test", "file:///etc/passwd", "https://[::1"),
        *("https://a.test:0", "https://a.test:65536", "https://a.test:x", "https://a b.test"),
        *("https://a.test/\r\nHost: b", "https://xn--a", "https://\ud800.test", "https://a]b"),
    ):
        with pytest.raises(guard.BadAddress, match="whole address"):
            guard.parse(text)


def test_retry_after_in_seconds_or_as_a_date():
    now = datetime(2030, 1, 1, tzinfo=UTC)
    waits = {"120": 120, "0.5": 0.5, "Tue, 01 Jan 2030 00:01:00 GMT": 60}
    waits |= dict.fromkeys(["", "soon", "-5", "nan", "Mon, 01 Jan 2001 00:00:00 GMT"], 0)
    assert {text: http.seconds_until(text, now) for text in waits} == waits
